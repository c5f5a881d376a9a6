"""What leaves the screen is in its reader's language, whichever one the server was using."""

import io
import re
from datetime import UTC, date, datetime

import pytest
from django.template import Context, Template
from django.urls import reverse
from django.utils import translation
from pypdf import PdfReader
from python_calamine import CalamineWorkbook

from classrooms.models import Report
from classrooms.reports.exports.actions import generate, mail
from tests import factories
from tests.classrooms.exports.helpers import ask, content, played, schedule
from tools import messages


def squeezed(text):
    return "".join(text.split()).casefold()


def english_in(text):
    """The interface's English phrases that have a different French one, and are in the text."""
    both = (messages.stored(audience, "fr") for audience in (messages.PUPILS, messages.STAFF))
    catalogue = [message for each in both for message in messages.entries(each)]
    phrases = {
        part
        for each in catalogue
        for part in re.split(r"%\(\w+\)\w", messages.forms(each.id)[-1])
        if len(part.split()) > 1 and len(part) > 9
    }
    french = squeezed(" ".join(" ".join(messages.forms(each.string)) for each in catalogue))
    shown = squeezed(text)
    return [each for each in phrases if squeezed(each) in shown and squeezed(each) not in french]


def pdf_text(data):
    return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages)


def workbook_text(data):
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return repr({name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names})


@pytest.mark.parametrize(("format", "text_of"), [("pdf", pdf_text), ("xlsx", workbook_text)])
def test_a_worker_writes_reports_in_the_language_of_the_request(school, teacher, format, text_of):
    otters, reviewer = factories.school_class(teacher), factories.member(school, "reviewer")
    played(teacher, otters, rounds=2)
    for reader, about in (teacher, otters), (reviewer, None):
        with translation.override("fr"):
            report = ask(reader, about, format)
        generate.make(report.pk)
        report.refresh_from_db()

        text = text_of(content(report))
        assert "Perspicacité" in text
        assert "At School" not in text
        assert english_in(text) == []


def test_a_pack_is_in_the_language_chosen_for_it(client, school, teacher):
    client.force_login(teacher)
    url = reverse("print-and-play", args=[school.library_id])
    source = f"themes-{factories.theme('school')}"
    text = pdf_text(client.get(url, {"language": "fr", "paper": "a4", "source": source}).content)

    for french in "Comment jouer à Feelinks", "Tristesse", "C’est la rentrée.":
        assert squeezed(french) in squeezed(text)
    assert english_in(text) == []


def test_a_reports_mail_is_in_the_language_of_the_report(school, settings, mailoutbox):
    settings.MAIL_CONFIGURED = True
    reviewer = factories.member(school, "reviewer")
    with translation.override("fr"):
        report = ask(reviewer)
    Report.objects.update(schedule=schedule(reviewer))
    generate.make(report.pk)
    mail.announce_finished()

    [letter] = mailoutbox
    assert re.match(r"Votre rapport Feelroom est prêt\s?: .*, Les 12 derniers mois", letter.subject)
    assert "Connectez-vous" in letter.body
    assert english_in(letter.body) == []


def test_an_invitation_is_in_the_schools_language(deck, client, settings, mailoutbox):
    settings.MAIL_CONFIGURED = True
    school = factories.school("L’Étoile", language="fr")
    client.force_login(factories.member(school, "admin", language="en"))
    client.post(reverse("staff", args=[school.pk]), {"emails": "a@example.org", "roles": "teacher"})

    [letter] = mailoutbox
    assert letter.subject == "Rejoignez L’Étoile sur Feelroom"
    assert english_in(letter.body) == []


def test_english_is_noticed():
    assert english_in("Score d’empathie. Month by\nmonth") == ["Month by month"]


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "4 March 2026 | 04/03/2026 | 4 March 2026, 14:05"),
        ("fr", "4 mars 2026 | 04/03/2026 | 4 mars 2026 14:05"),
    ],
)
def test_dates_put_the_day_first(language, expected):
    template = Template('{{ day }} | {{ day|date:"SHORT_DATE_FORMAT" }} | {{ moment }}')
    values = {"day": date(2026, 3, 4), "moment": datetime(2026, 3, 4, 14, 5, tzinfo=UTC)}
    with translation.override(language):
        assert template.render(Context(values)) == expected
