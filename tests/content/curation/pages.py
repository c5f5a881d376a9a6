"""Using the curation pages as a browser would, and seeing what pupils would get."""

from django.forms import CheckboxInput
from django.test import Client
from django.urls import reverse

from classrooms.libraries import tallies
from classrooms.models import RoundSums
from classrooms.reports.actions.situation_sums import replace_tallies
from content import texts
from content.models import Situation, Theme
from content.selection import Selection, playable_cards
from tests import factories


class Person:
    """A member of staff in one library's pages."""

    def __init__(self, school, role, library=None, **fields):
        self.user = factories.member(school, role, **fields)
        self.library = library or school.library
        self.client = Client()
        self.client.force_login(self.user)

    def url(self, name, *args):
        return reverse(name, args=[self.library.pk, *args])

    def get(self, name, *args, **query):
        return self.client.get(self.url(name, *args), query)

    def post(self, name, *args, **data):
        return self.client.post(self.url(name, *args), dashed(data), follow=True)

    def open(self, name, *args):
        """Returns a function that sends the page's form, with some fields changed."""
        return self.form_on(self.get(name, *args))

    def form_on(self, page):
        data = {
            field.name: field.value()
            for field in page.context["form"]
            if field.value() is not None
            and (field.value() or not isinstance(field.field.widget, CheckboxInput))
        }
        path = page.request["PATH_INFO"]
        return lambda **typed: self.client.post(path, data | dashed(typed), follow=True)

    def finds(self, **query):
        """On any page."""
        return self.get("cards", **query).context["page"].paginator.object_list

    def write_card(self, text="You find a tortoise in the cloakroom.", **fields):
        fields = {"theme": factories.theme("school"), "s1_question": "What next?", **fields}
        return self.open("new-card")(s1_text=text, **fields)

    def undo_last(self, number):
        page = self.get("card", number)
        change, entry = page.context["events"][0].change, page.context["entry"]
        return self.post("card-undo", change.pk, version=entry.version)


def dashed(data):
    """s1_text stands for the field s1-text."""
    return {
        name.replace("_", "-", 1) if name[1:2].isdigit() else name: value
        for name, value in data.items()
    }


def situation(number, position=1):
    return Situation.objects.get(card__number=number, position=position)


def in_play(library, **themes):
    """Revision ids by card number and position, as a new game would be dealt them."""
    everything = Selection(themes=list(Theme.objects.filter(**themes).values_list("pk", flat=True)))
    return {
        (each.card.number, position): revision.pk
        for each in playable_cards(library, everything)
        for position, revision in each.situations.items()
    }


def pupils_read(library, number, language="en", position=1):
    revision = in_play(library, cards__number=number).get((number, position))
    return revision and texts.wording(revision, language).text


def add_to_evidence(*rounds):
    """As the end of their session would."""
    added = tallies.of_rounds(RoundSums.objects.filter(pk__in=[each.pk for each in rounds]))
    replace_tallies(rounds[0].session.school_id, {}, added)
