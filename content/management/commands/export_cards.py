import json
from typing import Any

from django.core.management import BaseCommand, CommandParser

from content.deck.install import ensure_installed
from content.models import Theme
from content.selection import Selection, playable_cards


class Command(BaseCommand):
    help = "Print the built-in cards."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", choices=["json"], default="json")

    def handle(self, **options: Any) -> None:
        library = ensure_installed()
        themes = list(Theme.objects.filter(library=library).values_list("pk", flat=True))
        cards = [
            {
                "number": each.card.number,
                "theme": each.card.theme.slug,
                "category": each.card.category.slug if each.card.category else None,
                "min_age": each.card.min_age,
                "situations": [
                    {"text": revision.text, "question": revision.question, "tags": revision.tags}
                    for revision in each.situations.values()
                ],
            }
            for each in playable_cards(library, Selection(themes=themes))
        ]
        self.stdout.write(json.dumps(cards, ensure_ascii=False, indent=1))
