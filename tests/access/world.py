"""One school with one of everything, for filling in the routes' arguments."""

from functools import cached_property

from classrooms.staff.actions.invitations import invite
from content.models import Card, Lesson
from tests import factories
from tests.classrooms.exports import helpers as exports
from tests.classrooms.safeguarding.helpers import ask_as
from tests.content.pictures.packs import pack_of

ROLES = ("teacher", "admin", "reviewer", "curator", "safeguarding_lead")


class World:
    def __init__(self):
        self.school, other = factories.school(), factories.school("Other School")
        self.staff = {role: factories.member(self.school, role) for role in ROLES}
        self.staff |= {f"other {role}": factories.member(other, role) for role in ROLES}
        self.staff["co-teacher"] = factories.member(self.school, "teacher")
        self.staff["colleague"] = factories.member(self.school, "teacher")
        self.staff["operator"] = factories.member(other, is_operator=True)
        self.teacher = self.staff["teacher"]
        self.session = factories.playing(self.teacher)
        self.school_class = self.session.school_class
        self.school_class.teachers.add(self.staff["co-teacher"])
        self.pupil_token = self.session.tokens["Ada"]
        self.school_id, self.class_id = self.school.pk, self.school_class.pk
        self.session_id, self.code = self.session.pk, self.session.code
        self._add_picture()
        self._add_platform()

    def argument(self, route, param):
        """An attribute named `route__param` wins over one named `param`."""
        special = f"{route}__{param}".replace("-", "_")
        return getattr(self, special if hasattr(type(self), special) else param)

    token = key = uidb36 = "0"

    @cached_property
    def pupil_id(self):
        return self.school_class.pupils().first().pk

    @cached_property
    def paper_session__session_id(self):
        return factories.paper_game(self.teacher, self.school_class).pk

    # Staff and privacy

    provider_id = "0"
    erasure_id = "00000000-0000-0000-0000-000000000000"

    @cached_property
    def member_id(self):
        return self.staff["colleague"].memberships.get().pk

    @cached_property
    def invitation_id(self):
        return invite(self.school, self.staff["admin"], "new@example.org", ["teacher"]).pk

    # Safeguarding
    @cached_property
    def request_id(self):
        return ask_as(self.session, "Ben").pk

    # Classes

    # Learning platforms
    def _add_platform(self):
        platform = self.school.platforms.create(name="Moodle")
        self.platform_id, self.platform_uid = platform.pk, platform.uid
        self.course_id = platform.courses.create(school_class=self.school_class).pk

    # Downloads
    @cached_property
    def report_id(self):
        return exports.ask(self.teacher, self.school_class).pk

    @cached_property
    def schedule_id(self):
        return exports.schedule(self.teacher, self.school_class).pk

    # Reports

    # Curation
    @cached_property
    def library_id(self):
        return self.school.library_id

    number = position = 1

    @cached_property
    def language(self):
        return self.school.library.languages.create(code="so", name="Soomaali").code

    @cached_property
    def change_id(self):
        return self.school.library.change_set.create(card=Card.objects.first(), kind="created").pk

    @cached_property
    def lesson_id(self):
        return Lesson.objects.earliest("pk").pk

    @cached_property
    def lesson_undo__change_id(self):
        return self.school.library.lessonchange_set.create(lesson_id=self.lesson_id).pk

    @cached_property
    def statement_id(self):
        return self.school.library.statements.create(text="Names feelings").pk

    @cached_property
    def suggestion_id(self):
        return self.school.library.suggestions.create(kind="proposal", text="You wait.").pk

    @cached_property
    def collection_id(self):
        return self.school.library.collection_set.create(slug="ours", name="Ours").pk

    @cached_property
    def theme_id(self):
        return self.school.library.theme_set.create(slug="ours", name="Ours").pk

    @cached_property
    def category_id(self):
        return self.school.library.category_set.create(name="Ours", theme_id=self.theme_id).pk

    # Pictures
    def _add_picture(self):
        picture = pack_of(self.school, 1).pictures.get()
        self.pack_id, self.picture_id, self.picture_slug = picture.pack_id, picture.pk, picture.slug
