import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from content.models import Band, Card, Lesson, Revision, Status, StepKind, Unit
from content.programme import catalogue
from content.programme.actions.loading import load_programme
from content.programme.situations import Problem, Situations


def exported(*arguments):
    call_command("export_lessons", *arguments, stdout=(out := StringIO()))
    return json.loads(out.getvalue())


def test_a_band_comes_in_teaching_order(library, django_assert_num_queries):
    with django_assert_num_queries(2):
        entries = catalogue.lessons(library, "10-11")
        assert all(entry.revision.words("fr").title for entry in entries)
    places = [(entry.lesson.unit, entry.lesson.place) for entry in entries]
    assert places == [(unit, place) for unit in Unit.values for place in (1, 2, 3)]


def test_a_lesson_has_a_long_and_a_short_form(entry):
    assert sum(step.minutes for step in entry.words.steps) == 40
    assert sum(step.minutes for step in entry.words.short_steps) == 20
    assert [step.kind for step in entry.words.short_steps] == ["open", "play", "talk", "close"]


def test_an_age_has_its_nearest_band():
    ages = (6, 9, 10, 11, 12, 17)
    assert [Band.for_age(age) for age in ages] == ["8-9", "8-9", "10-11", "10-11", "12-14", "12-14"]


def test_a_language_with_no_translation_gets_the_original(entry):
    assert entry.revision.words("ur") == entry.revision.words("en") != entry.revision.words("es")


def test_situations_that_cannot_be_dealt_say_why_and_offer_others(library, entry):
    chosen = Situations(library, 12).dealt(entry.revision)
    assert [list(each.place) for each in chosen] == entry.revision.situations
    library.overrides.create(situation=chosen[0].revision.situation, hidden=True)
    Card.objects.filter(pk=chosen[1].card.pk).update(status=Status.RETIRED)
    Revision.objects.filter(pk=chosen[2].revision.pk).update(tags=["money"])

    situations = Situations(library, 12, ["money"])
    problems = [each.problem for each in situations.of(entry.revision)]
    assert problems == [Problem.HIDDEN, Problem.RETIRED, Problem.TAGGED, None]
    dealt = situations.dealt(entry.revision)
    assert dealt[3] == chosen[3]
    assert len({each.card for each in dealt}) == 4
    assert all(situations.playable([each.place]) for each in dealt)
    in_band = [
        place for each in catalogue.lessons(library, "12-14") for place in each.revision.situations
    ]
    assert not [each for each in dealt[:3] if list(each.place) in in_band]


def test_a_younger_class_is_offered_situations_for_its_age(library, entry):
    found = Situations(library, 9).of(entry.revision)
    assert Problem.AGE in [each.problem for each in found]
    assert [each.dealt.card.from_age for each in found] == [8] * 4


def test_loading_unchanged_files_is_one_query(deck, django_assert_num_queries):
    with django_assert_num_queries(1):
        load_programme(deck)


def test_an_upgrade_revises_only_what_changed(library, entry, upgrade):
    before = [each.revision for each in catalogue.lessons(library)]
    title = entry.words.title
    upgrade((title, "A new title"))
    after = [each.revision for each in catalogue.lessons(library)]
    assert [each.title for each in after if each not in before] == ["A new title"]
    entry.revision.refresh_from_db()
    assert entry.revision.title == title


def test_a_lesson_that_is_no_longer_shipped_is_retired(library, entry, upgrade):
    upgrade((entry.lesson.slug, "another"))
    assert catalogue.lessons(library, "12-14")[0].lesson.slug == "another"
    assert catalogue.find(library, entry.lesson.pk).lesson.status == Status.RETIRED
    assert entry.lesson.pk not in catalogue.lessons_by_id(library)


def test_the_export_holds_every_lesson_in_order(deck):
    Lesson.objects.all().delete()  # as in data that was migrated but never served
    english, french = exported(), exported("--language", "fr")
    assert [each["ages"] for each in english] == [[8, 9]] * 18 + [[10, 11]] * 18 + [[12, 14]] * 18
    first = english[0]
    keys = "slug ages unit title objective competencies situations steps home"
    assert list(first) == keys.split()
    assert [step["kind"] for step in first["steps"]] == StepKind.values
    assert list(first["steps"][0]) == ["kind", "minutes", "show", "notes"]
    assert [each["slug"] for each in french] == [each["slug"] for each in english]
    assert french[-1]["steps"][0]["notes"] != english[-1]["steps"][0]["notes"]


def test_the_export_refuses_an_unknown_language(deck):
    with pytest.raises(CommandError, match="xx"):
        exported("--language", "xx")
