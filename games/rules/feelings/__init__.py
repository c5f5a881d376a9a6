from games.rules.feelings.game import Feelings
from games.rules.feelings.state import FeelingsState
from games.rules.feelings.view import View

__all__ = ["Feelings", "FeelingsState", "View"]
