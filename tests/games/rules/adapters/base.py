from abc import ABC, abstractmethod


class Adapter(ABC):
    # Whether cards may leave the game when a round is cut short.
    discards = False

    def material(self, kit, library, chance):
        """The options of a short game."""
        return kit.material(library, kit.builtin_options())

    @abstractmethod
    def cards(self, state):
        """Every card, wherever it lies."""

    @abstractmethod
    def secrets(self, state):
        """Yields (name, seats that may know it, a function that changes it in a copy of state)."""

    def completed(self, move, chance):
        """An offered move as the rules get it, with the id of any typed text."""
        return move

    def interventions(self, state):
        """The game's own moves that the teacher might try now."""
        return []

    def approval(self, state):
        """The teacher's move for a table that is waiting for her, if it is not short of players."""
        return None
