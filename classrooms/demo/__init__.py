"""The sample school of `feelroom demo`. Everyone in it is invented."""

import secrets

from classrooms.classes.actions import add_pupils, create_class
from classrooms.models import Role, User
from classrooms.sessions.lifecycle import assign
from classrooms.staff.actions import add_member, create_school
from content.models import Theme

EMAIL = "teacher@demo.example"
GIVEN_NAMES = (
    "Ada Amir Bea Chidi Dara Eli Farah Gus Hana Idris Jun Kemi Leo Lina Mia Milo Nia Noor Omar "
    "Pia Quinn Ravi Rosa Sam Tess Uma Vik Wren Zoé"
).split()


def create_demo() -> tuple[str, str]:
    """Returns the email and password to sign in with."""
    password = secrets.token_urlsafe(9)
    teacher = User.objects.create_user(EMAIL, password, name="Demo Teacher", is_operator=True)
    school = create_school("Demo School (invented)")
    add_member(school, teacher, *Role)
    otters = create_class(school, teacher, "Otters", 10)
    add_pupils(otters, [(given, "Sample") for given in GIVEN_NAMES])
    theme = Theme.objects.get(library__is_builtin=True, slug="school")
    assign(
        school,
        teacher,
        otters,
        game="feelinks",
        options={"themes": [theme.pk], "rounds": 8},
        summary=theme.name,
        age=otters.age,
        table_size=5,
        planned_for=school.today(),
    )
    return EMAIL, password
