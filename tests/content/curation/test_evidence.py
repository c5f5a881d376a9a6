from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classrooms.models import RoundSums, User
from classrooms.sessions.running.actions import moderation
from content.curation.evidence import Tally
from tests import factories
from tests.content.curation.pages import add_to_evidence, in_play


@pytest.fixture
def session(teacher):
    return factories.playing(teacher)


def played(session, number, spread, times, **sums):
    revision = in_play(session.school.library)[number, 1]
    rounds = RoundSums.objects.bulk_create(
        RoundSums(session=session, card=number, revision_id=revision, spread=spread, **sums)
        for _ in range(times)
    )
    add_to_evidence(*rounds)


def shown(person, lens="all"):
    findings = person.get("card-evidence", show=lens).context["findings"]
    return {(each.number, line.situation.position): each for each, _entry, line in findings}


@given(st.lists(st.sampled_from("abcdef"), max_size=8))
def test_a_round_counts_the_pairs_that_differ(votes):
    tally = Tally.of_round([votes.count(each) for each in set(votes)], 0)
    pairs = list(combinations(votes, 2))
    assert (tally.pairs, tally.different_pairs) == (len(pairs), sum(a != b for a, b in pairs))


def test_the_cards_that_stand_out(session, curator, outsider):
    unchosen = in_play(curator.library)[41, 2]
    played(session, 41, {"joy": 5}, 10, passed_over=[unchosen])
    played(session, 42, {"joy": 2, "fear": 2, "calm": 1}, 4)
    played(session, 43, {"joy": 5}, 3)
    played(session, 44, {"fear": 2, "anger": 1}, 1, passes=2)
    moderation.withdraw(session, 45)

    everything = shown(curator)
    assert everything[42, 1].tally.division == 0.8
    assert everything[43, 1].tally.division is None  # 15 votes are too few
    assert list(shown(curator, "alike")) == [(41, 1)]
    assert set(shown(curator, "upset")) == {(44, 1), (45, 1), (45, 2), (45, 3)}
    assert list(shown(curator, "passed-over")) == [(41, 2)]
    assert shown(outsider) == {}


def test_rewording_starts_afresh_but_translating_does_not(session, curator):
    played(session, 41, {"joy": 5}, 4)
    moderation.withdraw(session, 41)
    curator.open("card-translate", 41, "fr")(s1_text="Corrigé.")
    assert shown(curator)[41, 1].tally.played == 4
    curator.open("card", 41)(s1_text="Reworded.")
    assert set(shown(curator)) == {(41, 2), (41, 3)}


def test_a_decimal_comma_stays_out_of_the_meter(session, curator):
    played(session, 42, {"joy": 2, "fear": 2, "calm": 1}, 4)
    User.objects.update(language="fr")
    page = curator.get("card-evidence").text
    assert '<meter value="0.8"' in page
    assert "80\N{NO-BREAK SPACE}%" in page


def test_a_half_is_rounded_up(session, curator):
    played(session, 41, {"joy": 1, "fear": 1}, 10)
    played(session, 41, {"joy": 2}, 6)
    assert "63%" in curator.get("card-evidence").text
