"""Opens every route of a large school, as one person who has all its roles."""

import json
import time
from dataclasses import dataclass
from statistics import median

from django.conf import settings
from django.core.management import call_command
from django.db import transaction
from django.test import Client
from django.urls import reverse

from classrooms.models import Role, Session, User
from classrooms.school_years import first_month, year_end
from config.server import interpreter
from content.curation.actions import cards
from content.curation.actions.revisions import Words
from content.deck.install import ensure_installed
from content.models import Card, Situation, Tag, Theme
from content.programme import catalogue
from tests import factories
from tests.access.test_every_route import ROUTES
from tests.access.world import World
from tests.load import large_school

RUNS = 2  # after the first


@dataclass
class Visit:
    url: str
    form: dict | None = None  # posted as htmx does, for a preview

    def open(self, client):
        if self.form is None:
            return client.get(self.url)
        return client.post(self.url, self.form, headers={"HX-Request": "true"})


class LargeWorld(World):
    """The world of the access tests, grown. Each route's arguments name the largest thing."""

    def __init__(self, **size):
        super().__init__()
        self.small_snapshot = self.session.room.tables.first().snapshot
        self.teacher.memberships.update(**{f"is_{role}": True for role in Role})
        User.objects.filter(pk=self.teacher.pk).update(is_operator=True)
        self.large = large_school.build(head=self.teacher, **size)
        self.themes = list(
            Theme.objects.filter(cards__library=self.school.library)
            .values_list("pk", flat=True)
            .distinct()
        )
        self.session = factories.playing(self.teacher, themes=self.themes)
        self.large_snapshot = self.session.room.tables.first().snapshot
        self.school_class = self.large.classes[0]
        self.school_class.excluded_tags = Tag.values  # so its lessons need substitutes
        self.school_class.save()
        self.assigned = factories.assigned(self.teacher, self.school_class, themes=self.themes)
        self.class_id, self.session_id = self.school_class.pk, self.session.pk
        self.number = Card.FIRST_SCHOOL_NUMBER
        self.collection_id = self.school.library.collection_set.get().pk
        self.lesson_id = self._lesson_with_hidden_card()
        self.school.library.languages.create(code="xx", name="Untranslated")

    def _lesson_with_hidden_card(self):
        entry = catalogue.lessons(self.school.library, "10-11")[-1]
        card = Card.objects.get(number=entry.revision.situations[0][0])
        cards.set_hidden(self.school.library, self.teacher, card, [1, 2, 3])
        return entry.lesson.pk

    language = "fr"

    @property
    def session_report__session_id(self):
        return self.school_class.sessions.filter(status=Session.Status.ENDED).last().pk

    @property
    def session_edit__session_id(self):
        return self.assigned.pk

    def url(self, route, **query):
        arguments = {param: self.argument(route, param) for param in ROUTES[route]}
        return reverse(route, kwargs=arguments, query=query)

    def _plan(self):
        today = self.school.today()
        last = year_end(today, first_month(list(self.school.terms.all())))
        classes = [each.pk for each in self.large.classes]
        return {"classes": classes, "weekday": 2, "first_day": today, "last_day": last}

    def visits(self):
        """Every route as it is, and then the searches and previews that read the most."""
        text = Situation.objects.filter(card__number=self.number).first().current.text
        choices = {"themes": self.themes, "rounds": 8, "fitted": "on", "classes": self.class_id}
        return {route: Visit(self.url(route)) for route in ROUTES} | {
            "cards, last page": Visit(self.url("cards", page=9999)),
            "cards, searched": Visit(self.url("cards", q="your friend")),
            "cards, searched in French": Visit(self.url("cards", q="ecole", language="fr")),
            "cards, filtered": Visit(self.url("cards", tag="money", status="published", age=10)),
            "cards, to translate": Visit(self.url("cards", language="xx", translated="missing")),
            "card-preview, typing": Visit(self.url("card-preview"), {"text": text}),
            "card-evidence, one lens": Visit(self.url("card-evidence", show="alike")),
            "assign, preview": Visit(self.url("assign"), choices),
            "session-situations, not started": Visit(
                reverse("session-situations", args=[self.assigned.pk])
            ),
            "plan-year, preview": Visit(self.url("plan-year", **self._plan())),
            "situation-options, typing": Visit(self.url("situation-options", situation_1="zebra")),
            "pupils, searched": Visit(self.url("pupils", q="a")),
        }


def edit_a_card(library):
    situation = Situation.objects.filter(card__library=library).last()
    cards.reword(library, None, situation, Words(f"You count to {time.time_ns()}.", "Why?"))


def timed(visit, client):
    clock, cpu = time.perf_counter(), time.process_time()
    with interpreter.giving_way_to_pupils():
        answer = visit.open(client)
    body = answer.getvalue()
    return answer, (time.perf_counter() - clock) * 1000, (time.process_time() - cpu) * 1000, body


def crawl(user, visits):
    """A card is edited before each of the library's pages and previews. A file is made once."""
    client, found = Client(headers={"host": "localhost"}), {"pages": {}, "files": {}}
    client.force_login(user)
    client.get(reverse("account"))  # a server has imported its views before anyone comes
    library = user.memberships.get().school.library
    for name, visit in visits.items():
        if visit.url.startswith(reverse("cards", args=[library.pk])) or visit.form:
            edit_a_card(library)
        answer, first, cpu, body = timed(visit, client)
        if answer.status_code != 200:
            assert answer.status_code < 500, name
            assert name in ROUTES, name  # a route may take only a POST, or lead elsewhere
            continue
        is_page = answer.get("Content-Type", "").startswith("text/html")
        later = [timed(visit, client)[1] for _ in range(RUNS if is_page else 0)]
        figures = {"first_ms": first, "median_ms": median([first, *later]), "cpu_ms": cpu}
        found["pages" if is_page else "files"][name] = figures | {"kb": len(body) / 1000}
    return found


def prepare():
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    settings.ALLOWED_HOSTS = ["testserver", "localhost"]
    call_command("collectstatic", verbosity=0, interactive=False)
    ensure_installed()
    with transaction.atomic():
        world = LargeWorld()
        return world, world.visits()


def main():
    world, visits = prepare()
    interpreter.settle()  # as a server does
    sizes = {"small": len(world.small_snapshot) / 1000, "large": len(world.large_snapshot) / 1000}
    print(json.dumps(crawl(world.teacher, visits) | {"snapshot_kb": sizes}))
