from games.rules.felix.game import Felix
from games.rules.felix.state import FelixState, Options, Round
from games.rules.felix.view import View

__all__ = ["Felix", "FelixState", "Options", "Round", "View"]
