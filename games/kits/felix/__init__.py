from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from markupsafe import Markup

from content.lib.languages import current_language
from content.models import Library, Pack, Picture
from content.pictures.actions import deal
from content.pictures.ideas import pictures_by_idea
from content.selection import playable_pictures
from games.jinja import macros
from games.kits.base import Author, Kit, Viewer
from games.kits.felix import actions, clues
from games.kits.felix.options import FelixOptions
from games.models import Seat
from games.rules.felix import Felix, FelixState, View
from games.rules.felix.state import DEFAULT_TELLINGS, FOR_TEACHER
from games.rules.protocol import Move, Refused

TEACHER_TEMPLATE = "play/felix_teacher.jinja"
MAX_HAND = 120  # pictures: the longest game at the largest table shows 108


class FelixKit(Kit):
    rules = Felix()
    title = "Felix"
    blurb = _("Give a clue for a dreamlike picture, and find out who sees it the way you do.")
    template = "play/felix.jinja"
    scripts = ("js/felix.js",)
    options_form = FelixOptions
    table_size = 5
    interventions = ("approve", "strike")
    phases = {
        "tell": _("Thinking of a clue"),
        "approve": _("Waiting for your approval"),
        "play": _("Playing pictures"),
        "vote": _("Voting"),
        "reveal": _("Looking at the reveal"),
    }
    refusals = {
        "choose_picture": _("First choose a picture."),
        "empty_clue": _("First type your clue."),
        "long_clue": _("That clue is too long. It can have 20 letters."),
        "rude_clue": _("That clue cannot be used. Please try different words."),
        "few_pictures": _(
            "The chosen packs have too few pictures for a table that large: "
            "each player needs six. Use more packs, or smaller tables."
        ),
    }

    def material(self, library: Library, options: Mapping[str, Any]) -> dict[str, Any]:
        pictures = deal(library, options["packs"])
        if hand := set(options.get("hand") or ()):
            pictures = [each for each in pictures if each.slug in hand]
        return {
            "pictures": [picture.slug for picture in pictures],
            "ideas": pictures_by_idea(pictures),
            "tellings": options.get("tellings", DEFAULT_TELLINGS),
            "approve": options.get("approve", False),
        }

    def hand(self, library: Library, options: Mapping[str, Any], seed: int) -> list[str] | None:
        slugs = sorted(playable_pictures(library, options["packs"]).values_list("slug", flat=True))
        return Random(seed).sample(slugs, MAX_HAND) if len(slugs) > MAX_HAND else None

    def moves_to_withhold(self, state: FelixState, material: Mapping[str, Any]) -> list[Move]:
        gone = state.pictures() - set(material["pictures"])
        return [Move("withhold", (picture,)) for picture in sorted(gone)]

    def builtin_options(self) -> dict[str, Any]:
        packs = Pack.objects.filter(library__is_builtin=True)
        return {"packs": list(packs.values_list("pk", flat=True))}

    def expected_rounds(self, options: Mapping[str, Any], seats: int) -> int:
        return seats * int(options.get("tellings", DEFAULT_TELLINGS))

    def outcome(self, result: Mapping[str, Any]) -> str:
        best = max(result["scores"])
        text = ngettext("Highest score: %(count)s point", "Highest score: %(count)s points", best)
        return text % {"count": best}

    def record(self, state: FelixState) -> dict[str, Any]:
        record = self.rules.record(state)
        words = clues.words((each["clue"] for each in record["rounds"]), current_language())
        for each in record["rounds"]:
            each["clue"] = words[each["clue"]]
        return record

    def own_answers(self, state: FelixState, seat: Seat) -> Iterator[dict[str, Any]]:
        """Typed clues are listed with the session, since a struck one belongs to no round."""
        for round_ in (*state.past, state.current):
            if played := round_.played.get(seat.number):
                vote, clue = round_.votes.get(seat.number), round_.clue
                pictures = Picture.objects.filter(slug__in=(played, vote))
                shown = {each.slug: each.local("description") for each in pictures}
                is_own = round_.storyteller == seat.number
                yield {
                    "clue": is_own and clues.words([clue], current_language())[clue],
                    "played": shown[played],
                    "voted_for": vote and shown[vote],
                    "void": round_.void,
                }

    def with_text(self, state: FelixState, author: Author, move: Move, text: str) -> Move:
        """The device names only the picture. If the rules refuse, the row is rolled back."""
        if move.kind != "tell":
            return move
        if len(move.args) != 1:
            raise Refused("malformed" if move.args else "choose_picture")
        text = clues.checked(text)
        clue = actions.save_clue(author, text)
        fits = clues.fits(state, text, author.language)
        mark = [FOR_TEACHER] if clues.names_someone(text, author.room_id) else []
        return Move(move.kind, (move.args[0], str(clue.pk), *mark, *fits), move.seat)

    def parts(self, view: View, viewer: Viewer) -> dict[str, str]:
        words = clues.words([view.clue], viewer.language)[view.clue]
        return super().parts(view, viewer) | {"focus": macros(self.template).clue(words)}

    def glance(self, view: View, viewer: Viewer) -> Markup:
        words = clues.words([view.clue, *(each.clue for each in view.typed)], viewer.language)
        return Markup(macros(TEACHER_TEMPLATE).glance(view, viewer, words))

    def approval(self, view: View, viewer: Viewer) -> Markup:
        words = clues.words([view.clue], viewer.language)[view.clue]
        screen = macros(TEACHER_TEMPLATE)
        return Markup(macros(self.template).clue(words) + screen.approval(view, viewer, "aside"))

    def look_back(self, view: View, viewer: Viewer) -> Markup:
        return self.glance(view, viewer)
