"""A small school of invented people, with one of everything that a later version must keep."""

import hashlib
from io import BytesIO

from django.db import transaction
from PIL import Image

from classrooms.classes.actions.links import make_link
from classrooms.lessons.running.actions import steps
from classrooms.models import SessionSums, User
from classrooms.reports.exports.actions import files
from classrooms.sessions.running.actions import lifecycle
from classrooms.sessions.running.runners import runner_of
from classrooms.supports import actions as supports
from content.curation.actions import cards as curation
from content.curation.actions.revisions import Words
from content.deck.actions.loading import load_deck
from content.models import Situation
from content.phrases import actions as phrases
from content.pictures import actions as pictures
from tests import factories
from tests.classrooms.exports import helpers as exports
from tests.classrooms.lessons.teaching import first_lesson
from tests.classrooms.planning.helpers import TERMS, plan
from tests.classrooms.safeguarding.helpers import ask_as
from tests.releases.playing import play_on

WORDING = "Your class is asked to look after the school’s tortoise, Éclair."
GAMES = {"feelinks": {"rounds": 2}, "felix": {"tellings": 1}, "feelings": {}}
MOVES_LEFT = 9


def build(games=GAMES):
    """Fills a migrated database, and returns the facts that a test needs about it."""
    load_deck()
    school = factories.school("Sample School (invented)")
    teacher = factories.member(school, "teacher", "curator")
    otters = factories.school_class(teacher, 4)
    finished = exports.played(teacher, otters, rounds=4)
    sums = SessionSums.objects.get(session=finished)
    report = exports.ready(teacher, otters)
    return {
        "about": "Made by `python -m tests.releases.make`. Everyone in it is invented.",
        "teacher": {"login": teacher.email, "password": factories.PASSWORD},
        "school": school.pk,
        "finished": {"session": finished.pk, "right": sums.right, "guesses": sums.guesses},
        "report": {"id": report.pk, "sha256": sha256(b"".join(files.read(report)))},
        "reworded": _reword(school.library, teacher),
        "upload": _upload(school.library),
        "games": {game: _nearly_played(_in_lobby(teacher, game)) for game in games},
    }


def add_lessons(facts):
    """To the school that `build` made: a plan, a lesson under way, and what goes with them."""
    teacher = User.objects.get(email=facts["teacher"]["login"])
    herons = factories.school_class(teacher, 4, name="Herons")
    school = herons.school
    make_link(herons)
    lesson = steps.start_lesson(school, teacher, herons, first_lesson(school).revision)
    facts["games"]["lesson"] = _nearly_played(lesson)
    otters = school.classes.get(name="Otters")
    return facts | {
        "class_link": herons.link.token,
        "talk_request": str(ask_as(lesson, "Ada").pk),
        "planned": _plan(otters),
        "supported": _support(otters, teacher),
        "phrase": _phrase(school.library),
    }


def sha256(content):
    return hashlib.sha256(content).hexdigest()


def _reword(library, author):
    situation = Situation.objects.filter(card__theme=factories.theme("school")).earliest("pk")
    curation.reword(library, author, situation, Words(WORDING, "Who would feed it?"))
    return {"situation": situation.pk, "text": WORDING}


def _upload(library):
    jpeg = BytesIO()
    Image.new("RGB", (200, 200), "teal").save(jpeg, "JPEG")
    picture = pictures.add_picture(pictures.create_pack(library, "Ours"), jpeg.getvalue(), "Teal")
    return {"slug": picture.slug, "sha256": sha256(jpeg.getvalue())}


def _plan(school_class):
    for name, first_day, last_day in TERMS:
        school_class.school.terms.create(name=name, first_day=first_day, last_day=last_day)
    return {"class": school_class.pk, "lessons": len(plan(school_class))}


def _support(school_class, teacher):
    pupil, given = school_class.pupils().first(), {"language": "ar", "large_text": True}
    supports.save(pupil, given, by=teacher)
    return {"pupil": pupil.pk, **given}


def _phrase(library):
    library.languages.create(code="ro", name="Română")
    phrases.save(library, "ro", {"Pass": "Sar peste"})
    return {"language": "ro", "english": "Pass", "text": "Sar peste"}


def _in_lobby(teacher, game):
    school_class = factories.school_class(teacher, 4, name=game.title())
    session = factories.assigned(teacher, school_class, game=game, table_size=4, **GAMES[game])
    lifecycle.open_lobby(session)
    return session


def _nearly_played(session):
    cookies = session.tokens = factories.join_all(session)
    runner_of(session).start()
    table = session.room.tables.get()
    with transaction.atomic():
        length = play_on(table.pk, cookies)
        transaction.set_rollback(True)
    play_on(table.pk, cookies, most=max(length - MOVES_LEFT, 3))
    return {"session": session.pk, "table": table.pk, "cookies": cookies}
