"""Every released version's data opens in this one. Never make a released folder again."""

import json
from datetime import timedelta
from pathlib import Path

import pytest
from django.conf import global_settings
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classrooms.models import Class, Report, School, Session, Support, TalkRequest
from content import texts
from content.curation.actions import revisions
from content.deck.actions.loading import load_deck
from content.models import Situation
from games.models import Table
from games.tables import records
from tests.classrooms.planning.helpers import days_of
from tests.lesson import HTMX
from tests.releases.playing import play_on
from tests.releases.sample import sha256
from tests.releases.sites import site_in

RELEASES = sorted(path for path in Path(__file__).parent.glob("[0-9]*") if path.is_dir())


def test_every_release_is_still_stored():
    assert {"1.0.0", "2.0.0"} <= {folder.name for folder in RELEASES}


@pytest.mark.parametrize("folder", RELEASES, ids=lambda folder: folder.name)
def test_a_release_restores_and_its_games_finish(folder, tmp_path, settings, django_db_blocker):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    facts = json.loads((folder / "facts.json").read_text())
    with django_db_blocker.unblock(), site_in(tmp_path):
        call_command("restore", folder / "backup.zip")
        load_deck()  # as the next `serve` would
        teacher = Client()
        assert teacher.post(reverse("account_login"), facts["teacher"]).status_code == 302
        check_reports(teacher, facts)
        check_content(teacher, facts)
        if "planned" in facts:  # from 2.0.0
            check_lessons_and_supports(teacher, facts)
        for game in facts["games"].values():
            finish(teacher, game)


def check_reports(teacher, facts):
    page = teacher.get(reverse("session-report", args=[facts["finished"]["session"]])).text
    assert "{right} of {guesses}".format(**facts["finished"]) in page
    Report.objects.update(expires_at=timezone.now() + timedelta(days=1))
    download = teacher.get(reverse("download", args=[facts["school"], facts["report"]["id"]]))
    assert sha256(download.getvalue()) == facts["report"]["sha256"]


def check_content(teacher, facts):
    library = School.objects.get(pk=facts["school"]).library
    situation = Situation.objects.get(pk=facts["reworded"]["situation"])
    assert revisions.in_force(library, situation).text == facts["reworded"]["text"]
    assert situation.current.text != facts["reworded"]["text"]
    picture = teacher.get(texts.picture(facts["upload"]["slug"], "en").url)
    assert sha256(picture.getvalue()) == facts["upload"]["sha256"]


def check_lessons_and_supports(teacher, facts):
    planned, given, phrase = facts["planned"], facts["supported"], facts["phrase"]
    assert len(days_of(Class.objects.get(pk=planned["class"]))) == planned["lessons"]
    link = reverse("join-class", args=[facts["class_link"]])
    assert Client().get(link, follow=True).status_code == 200
    assert Support.objects.filter(**given).exists()
    request = TalkRequest.objects.get(pk=facts["talk_request"])
    assert "Ada" in teacher.get(request.get_absolute_url()).text
    book = request.school.library.phrasebooks.get(language=phrase["language"])
    assert book.phrases[phrase["english"]] == phrase["text"]


def finish(teacher, game):
    assert play_on(game["table"], game["cookies"]) > 0
    table = Table.objects.get(pk=game["table"])
    assert table.over
    assert records.replay(table) == records.state_of(table)
    teacher.post(reverse("session-command", args=[game["session"]]), {"do": "end"}, headers=HTMX)
    assert Session.objects.get(pk=game["session"]).status == Session.Status.ENDED
    assert teacher.get(reverse("session-report", args=[game["session"]])).status_code == 200
