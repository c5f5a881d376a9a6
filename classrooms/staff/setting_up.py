"""How far a school has got with setting up, for the list on an admin's home page."""

from dataclasses import dataclass

from classrooms.models import Role, School
from classrooms.staff.actions.invitations import still_open


@dataclass(frozen=True)
class Progress:
    has_terms: bool
    classes: int
    untaught: int  # classes with no teacher, and none invited
    members: int
    invited: int
    has_lead: bool
    is_lead_invited: bool
    has_plan: bool

    @property
    def has_colleagues(self) -> bool:
        return self.members + self.invited > 1 and not self.untaught

    @property
    def steps_left(self) -> int:
        steps = (self.has_terms, self.classes, self.has_colleagues, self.has_lead, self.has_plan)
        return sum(not each for each in steps)


def progress(school: School) -> Progress:
    """Terms and plans run out, so their steps come back for each new year."""
    today, classes = school.today(), school.classes.filter(is_archived=False)
    invitations = list(still_open().filter(school=school))
    return Progress(
        has_terms=school.terms.filter(last_day__gte=today).exists(),
        classes=classes.count(),
        untaught=classes.filter(teachers=None).exclude(invitations__in=invitations).count(),
        members=school.memberships.count(),
        invited=len(invitations),
        has_lead=school.memberships.filter(is_safeguarding_lead=True).exists(),
        is_lead_invited=any(Role.SAFEGUARDING_LEAD in each.roles for each in invitations),
        has_plan=classes.filter(plans__last_day__gte=today).exists(),
    )
