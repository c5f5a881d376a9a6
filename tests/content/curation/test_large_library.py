"""Paging, and work that must not grow with the library. Times are in tests/load/staff_pages.py."""

from random import Random

import pytest
from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from lxml import html

from classrooms.demo.actions.sessions import hold_session
from classrooms.libraries import tallies
from classrooms.models import RoundSums
from classrooms.reports.actions.rollups import roll_up_session
from content.curation.actions import cards
from content.curation.catalogue import CARDS_PER_PAGE
from content.duplicates import NEAR_DUPLICATE_SHARE, Texts, letter_triples
from content.models import Card, Revision, Status, Translation
from content.programme import catalogue
from tests import factories
from tests.content.curation.pages import Person
from tests.load.large_school import add_cards

FIRST, SIZE = Card.FIRST_SCHOOL_NUMBER, CARDS_PER_PAGE + 5
HTMX = {"HX-Request": "true"}


@pytest.fixture
def head(school):
    person = Person(school, "curator")
    person.user.memberships.update(is_teacher=True)
    add_cards(school.library, SIZE)
    return person


def values(page, name):
    """What a browser would send under this name."""
    inputs = html.fromstring(page.text).xpath(f"//input[@name='{name}']")
    return [each.get("value") for each in inputs if each.type == "hidden" or each.checked]


def cost(open_page):
    """Its queries, and the wordings that it made instances of."""
    made = []

    def note(sender, **kwargs):
        made.append(sender)

    post_init.connect(note)
    try:
        with CaptureQueriesContext(connection) as queries:
            assert open_page().status_code == 200
    finally:
        post_init.disconnect(note)
    return len(queries), made.count(Revision), made.count(Translation)


def test_no_page_does_more_in_a_larger_library(deck, blank_widgets):
    blank_widgets()

    def costs(size):
        school = factories.school()
        person, library = Person(school, "curator"), school.library
        person.user.memberships.update(is_teacher=True, is_admin=True)
        add_cards(library, size)
        otters = factories.school_class(person.user, names=["Xiomara"])
        privacy = reverse("privacy-pupil", args=[school.pk, otters.pupils().get().pk])
        lesson = catalogue.lessons(library, "10-11")[0]
        hidden = Card.objects.get(number=lesson.revision.situations[0][0])
        cards.set_hidden(library, None, hidden, [1, 2, 3])
        choices = {"collections": library.collection_set.get().pk, "rounds": 8}
        assign = reverse("assign", args=[school.pk])
        pages = {
            "list": lambda: person.get("cards", status="own", language="fr", q="e"),
            "card": lambda: person.get("card", FIRST),
            "translating": lambda: person.get("card-translate", FIRST, "fr"),
            "collection": lambda: person.get("collection", choices["collections"]),
            "languages": lambda: person.get("card-languages"),
            "history": lambda: person.get("card-history"),
            "evidence": lambda: person.get("card-evidence"),
            "lesson": lambda: person.get("lesson", lesson.lesson.pk),
            "editing a lesson": lambda: person.get("lesson-edit", lesson.lesson.pk),
            "preview": lambda: person.client.post(assign, choices, headers=HTMX),
            "a pupil's privacy": lambda: person.client.get(privacy),
        }
        pages["card"]()  # the emotions are read once in a process
        return {name: cost(each) for name, each in pages.items()}

    assert costs(SIZE) == costs(2 * SIZE)


def test_the_list_loads_only_the_language_that_it_shows(head):
    *_, translations = cost(lambda: head.get("cards", language="fr"))
    assert translations == 3 * CARDS_PER_PAGE


def test_pages_hold_every_card_found_once_and_keep_the_ticks(head):
    first = head.get("cards", status="own")
    second = head.get("cards", status="own", page=2, card=list(range(FIRST, FIRST + 20)))
    shown = [each.card.number for page in (first, second) for each in page.context["entries"]]
    assert shown == list(range(FIRST, FIRST + SIZE))
    assert f"{SIZE} cards" in second.text
    assert "?status=own&amp;page=2" in first.text
    assert values(second, "card") == [str(n) for n in range(FIRST, FIRST + 20)]


def test_an_order_reaches_all_that_were_found_unless_they_have_changed(head):
    url, retired = head.url("many-cards") + "?status=own", Card.objects.filter(status="retired")
    page = head.client.post(url, {"order": Status.RETIRED, "all_found": SIZE - 1}, follow=True)
    assert "nothing was changed" in page.text
    assert not retired.exists()
    head.client.post(url, {"order": Status.RETIRED, "all_found": SIZE})
    assert retired.count() == retired.filter(library=head.library).count() == SIZE


def test_the_preview_keeps_what_was_left_out_and_pinned_on_another_page(school, head):
    choices = {"collections": school.library.collection_set.get().pk, "rounds": 8, "cards_page": 2}
    choices |= {"excluded_cards": FIRST, "pinned": f"{FIRST + 1}-1"}
    page = head.client.post(reverse("assign", args=[school.pk]), choices, headers=HTMX)
    assert page.text.count('id="leave-out-') == SIZE - CARDS_PER_PAGE
    assert values(page, "excluded_cards") == [str(FIRST)]
    assert values(page, "pinned") == [f"{FIRST + 1}-1"]


def test_a_lessons_situation_is_found_by_typing(head):
    page = head.get("situation-options", situation_1=f"{FIRST + SIZE - 1}.")
    found = [each.split()[0] for each in html.fromstring(page.text).xpath("//option/@value")]
    assert found == [f"{FIRST + SIZE - 1}.{position}" for position in (1, 2, 3)]


def test_running_totals_equal_the_rounds_however_often_they_are_added_up(school, teacher):
    otters, options = factories.school_class(teacher), {"themes": [factories.theme("school")]}
    for fitted in True, False:
        session = hold_session(
            otters,
            teacher,
            school.today(),
            Random(1),
            game="feelinks",
            options=options | {"fitted": fitted},
        )
    roll_up_session(session)
    totals = tallies.by_revision(school)
    assert totals == tallies.of_rounds(RoundSums.objects.all())
    assert sum(each.played for each in totals.values()) == RoundSums.objects.count() > 0
    assert tallies.by_revision(factories.school()) == {}


def test_sketches_rule_out_no_near_duplicate():
    chance = Random(1)
    words = "you Your don’t do t in the thé friend friends, a - 你好 won't n".split()
    texts = {n: " ".join(chance.choices(words, k=chance.randrange(8))) for n in range(150)}
    triples, index = {n: letter_triples(text) for n, text in texts.items()}, Texts(texts)
    for n, mine in triples.items():
        near = {
            key
            for key, theirs in triples.items()
            if mine and 2 * len(mine & theirs) / (len(mine) + len(theirs)) >= NEAR_DUPLICATE_SHARE
        }
        assert set(index.near(texts[n])) == near
