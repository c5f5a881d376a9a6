"""Personal join cards. A pupil has one, which works in each of their classes that uses cards."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q

from classrooms import join_codes
from classrooms.locking import lock_school
from classrooms.models import Class, Enrolment, Pupil
from content.lib.batches import Batch


@transaction.atomic
def reissue_card(pupil: Pupil) -> None:
    """The old card stops working."""
    lock_school(pupil.school, pupil)
    give_codes([pupil])
    pupil.save(update_fields=["card_code"])


def give_codes(pupils: Collection[Pupil]) -> None:
    """Give each a new code that nobody has, in memory."""
    codes: set[str] = set()
    while missing := len(pupils) - len(codes):
        new = {join_codes.random_code(join_codes.CARD_LENGTH) for _ in range(missing)}
        taken = Pupil.objects.filter(card_code__in=new).values_list("card_code", flat=True)
        codes |= new.difference(taken)
    for pupil, code in zip(pupils, codes, strict=True):
        pupil.card_code = code


def issue_missing_cards(*classes: Class) -> None:
    """The caller holds the school's lock."""
    places = Enrolment.objects.filter(
        Q(left_on=None, pupil__is_archived=False) | Q(ended_with=Enrolment.EndedWith.CLASS),
        school_class__in=[each for each in classes if each.uses_join_cards],
    )
    if pupils := list(Pupil.objects.filter(pk__in=places.values("pupil"), card_code=None)):
        give_codes(pupils)
        batch = Batch()
        batch.save_all(pupils, "card_code")
        batch.write()


@transaction.atomic
def use_cards(school_class: Class, wanted: bool) -> None:
    lock_school(school_class.school, school_class)
    school_class.uses_join_cards = wanted
    school_class.save(update_fields=["uses_join_cards"])
    issue_missing_cards(school_class)
