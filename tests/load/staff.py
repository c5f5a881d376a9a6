"""The staff's side of `tests.load.stalls`, in a process of its own so that it delays no pupil.

`python -m tests.load.staff seed` makes the school. `… URL [ACTION …]` does each action through its
pages, and prints when each was under way. Short ones are repeated, so that enough moves meet them.
"""

# ruff: noqa: E402 (Django must be set up before its models are imported)

import json
import os
import sys
import time
from collections import defaultdict
from contextlib import contextmanager
from datetime import timedelta
from itertools import count
from uuid import uuid4

import django
import httpx
import lxml.html

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()

from django.conf import settings
from django.db import transaction
from django.urls import reverse

from classrooms.lessons.planning.drafts import usual_days
from classrooms.models import Enrolment, Pupil, Role, School, Session, User
from classrooms.privacy.tasks import apply_retention
from classrooms.staff.actions.accounts import add_member
from content.models import Card
from tests import factories
from tests.load import large_school
from tests.load.seed import cookie_of

MIN_SECONDS, QUIET_SECONDS = 8, 15  # of each action, and of none
SESSIONS = 10  # of each class in each of five years. More take longer, in steps of the same size.
LOBBIES, EMPTY_SCHOOLS = 12, 12
SITUATIONS, TICKED_CARDS, LEAVERS = 1500, 500, 60
CSRF = "a" * 32


@transaction.atomic
def seed():
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    factories._serial = count(User.objects.count() + 1)  # another process made the first staff
    large = large_school.build(sessions=SESSIONS)
    School.objects.filter(pk=large.school.pk).update(retention_months=120)
    every_card = list(large.school.library.collection_set.values_list("pk", flat=True))
    for _ in range(LOBBIES):
        factories.join_all(factories.lobby(large.head, 30, collections=every_card))
    for _ in range(EMPTY_SCHOOLS):
        add_member(factories.school("Empty School"), large.head, Role.ADMIN)


class Staff:
    """Each action yields whenever it could be done again."""

    def __init__(self, url):
        self.school = School.objects.get(name="Large School")
        head = self.school.memberships.filter(is_admin=True).get().user
        headers = {"Cookie": f"{cookie_of(head)}; csrftoken={CSRF}"}
        self.http = httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=120)
        self.spans = defaultdict(list)

    def do(self, name):
        self.name = name
        for _ in getattr(self, name)():
            if sum(end - start for start, end in self.spans[name]) >= MIN_SECONDS:
                break

    @contextmanager
    def timed(self):
        start = time.monotonic()
        yield
        self.spans[self.name].append((start, time.monotonic()))

    def post(self, route, ids, form, status=302, **options):
        form = {**form, "csrfmiddlewaretoken": CSRF, "press": uuid4().hex}
        answer = self.http.post(reverse(route, args=ids), data=form, **options)
        assert answer.status_code == status, (route, answer.status_code, answer.text[:4000])
        return answer

    def erase(self, route, ids, name):
        """Until its progress bar is full."""
        page = self.post(route, ids, {"name": name}).headers["Location"]
        for _ in range(600):
            if "has been erased" in self.http.get(page).text:
                return
            time.sleep(0.5)
        raise AssertionError(f"{route} did not finish")

    def classes(self):
        """This year's, without those that have a lobby."""
        return self.school.classes.filter(is_archived=False, name__startswith="Class")

    def none(self):
        time.sleep(3)  # the worker has its first tasks
        with self.timed():
            time.sleep(QUIET_SECONDS)
        yield

    def import_cards(self):
        ids, cards = [self.school.library_id], Card.objects.filter(library=self.school.library_id)
        for turn in count():
            rows = (f"school,You find box {turn}-{n}.,Why?" for n in range(SITUATIONS))
            file = {"file": ("cards.csv", "\n".join(["theme,text,question", *rows]).encode())}
            before = cards.count()
            with self.timed():
                preview = self.post("card-spreadsheets", ids, {}, 200, files=file)
                self.post("cards-import", ids, _values(preview, "lines", "previewed"))
            assert cards.count() == before + SITUATIONS / 3
            yield

    def edit_cards(self):
        cards = Card.objects.filter(library=self.school.library_id)
        numbers = list(cards.values_list("number", flat=True)[:TICKED_CARDS])
        for turn in count():
            for status in ("retired", "published"):
                with self.timed():
                    form = {"card": numbers, "order": status}
                    self.post("many-cards", [self.school.library_id], form)
                assert cards.filter(number__in=numbers, status=status).count() == TICKED_CARDS
            yield turn

    def import_roster(self):
        pupils = self.school.pupils.filter(family__startswith="Family").order_by("pk")
        rows = [f"{each.given},{each.family},{each.pk},C{n // 30}" for n, each in enumerate(pupils)]
        text = "\n".join(["First name,Last name,Student ID,Class", *rows])
        file, form = {"file": ("pupils.csv", text.encode())}, {"ages-all": 10}
        for school in School.objects.filter(name="Empty School"):
            with self.timed():
                preview = self.post("school-import", [school.pk], form, 200, files=file)
                confirmed = form | _values(preview, "digest", "confirm")
                self.post("school-import", [school.pk], confirmed, files=file)
            assert school.pupils.count() == len(rows)
            yield

    def plan_year(self):
        first, last = usual_days(self.school)
        classes = list(self.classes().values_list("pk", flat=True))
        for turn in count():
            form = {"classes": classes, "weekday": turn % 5, "first_day": first, "last_day": last}
            with self.timed():
                self.post("plan-year", [self.school.pk], form)
            yield

    def erase_pupil(self):
        for pupil in self.school.pupils.filter(family__endswith="x0"):
            with self.timed():
                self.post("privacy-pupil", [self.school.pk, pupil.pk], {"name": str(pupil)})
            assert not Pupil.objects.filter(pk=pupil.pk).exists()
            yield

    def erase_class(self):
        for each in self.classes().order_by("-pk")[:10]:
            with self.timed():
                self.erase("erase-class", [self.school.pk, each.pk], each.name)
            yield

    def roll_over(self):
        for _ in range(30):
            old = list(self.classes())
            form = {
                f"{each.pk}-{field}": value
                for each in old
                for field, value in {"step": "carry", "name": each.name, "age": 10}.items()
            }
            with self.timed():
                self.post("new-year", [self.school.pk], form)
            yield

    def start_session(self):
        for session in self.school.sessions.filter(status=Session.Status.LOBBY):
            with self.timed():
                form, htmx = {"do": "start"}, {"HX-Request": "true"}
                self.post("session-command", [session.pk], form, 200, headers=htmx)
            session.refresh_from_db()
            assert session.has_started
            yield

    def retention(self):
        """Four years' answers and some leavers come due at once. It runs as the worker would."""
        long_ago = self.school.today() - timedelta(days=500)
        leavers = list(self.school.pupils.order_by("pk").values_list("pk", flat=True)[:LEAVERS])
        with transaction.atomic():
            Pupil.objects.filter(pk__in=leavers).update(is_archived=True, leaver_since=long_ago)
            Enrolment.objects.filter(pupil__in=leavers).update(left_on=long_ago)
            School.objects.filter(pk=self.school.pk).update(retention_months=13)
        os.nice(10)
        with self.timed():
            apply_retention()
        assert not Pupil.objects.filter(pk__in=leavers).exists()
        yield

    def erase_school(self):
        with self.timed():
            self.erase("erase-school", [self.school.pk], self.school.name)
        assert not School.with_erased.filter(pk=self.school.pk).exists()
        yield


ACTIONS = (
    *("import_cards", "edit_cards", "import_roster", "plan_year", "erase_pupil", "erase_class"),
    *("roll_over", "start_session", "retention", "erase_school"),
)


def _values(answer, *names):
    page = lxml.html.fromstring(answer.text)
    return {name: page.xpath(f"//*[@name='{name}']/@value")[0] for name in names}


def main(url, *chosen):
    staff = Staff(url)
    for name in ("none", *(chosen or ACTIONS)):
        staff.do(name)
    print(json.dumps(staff.spans))


if __name__ == "__main__":
    seed() if sys.argv[1] == "seed" else main(*sys.argv[1:])
