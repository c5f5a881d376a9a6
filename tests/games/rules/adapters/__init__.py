"""What the contract test must be told about each game. A new game adds one module here."""

from tests.games.rules.adapters.feelings import FeelingsAdapter
from tests.games.rules.adapters.feelinks import FeelinksAdapter

ADAPTERS = {"feelinks": FeelinksAdapter(), "feelings": FeelingsAdapter()}
