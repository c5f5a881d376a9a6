"""Reading the deck's data files. English is the original; other folders translate it."""

import tomllib
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent
ORIGINAL = "en"

Row = dict[str, Any]


class DeckFiles:
    def __init__(self, root: Path = ROOT) -> None:
        self.root = root
        self.languages = sorted(
            path.parent.name for path in root.glob("*/themes.toml") if path.parent.name != ORIGINAL
        )

    def rows(self, pattern: str, kind: str, language: str = ORIGINAL) -> list[Row]:
        return [
            row
            for path in sorted((self.root / language).glob(pattern))
            for row in tomllib.loads(path.read_text("utf-8")).get(kind, [])
        ]

    def labelled(self, pattern: str, kind: str) -> list[Row]:
        """Rows that have a slug, each with its `translations`."""
        rows = {row["slug"]: {**row, "translations": {}} for row in self.rows(pattern, kind)}
        for language in self.languages:
            for row in self.rows(pattern, kind, language):
                rows[row.pop("slug")]["translations"][language] = row
        return list(rows.values())

    def cards(self, language: str = ORIGINAL) -> list[Row]:
        return [
            {**card, "theme": theme["slug"]}
            for theme in self.rows("themes.toml", "theme")
            for card in self.rows(f"{theme['slug']}.toml", "card", language)
        ]
