"""What the contract test must be told about each game. A new game adds one module here."""

from tests.games.rules.adapters.feelings import FeelingsAdapter
from tests.games.rules.adapters.feelinks import FeelinksAdapter
from tests.games.rules.adapters.felix import FelixAdapter

ADAPTERS = {"feelinks": FeelinksAdapter(), "felix": FelixAdapter(), "feelings": FeelingsAdapter()}
