from games.rules.feelinks.game import Feelinks
from games.rules.feelinks.scoring import stars
from games.rules.feelinks.state import Card, FeelinksState, Options, Round
from games.rules.feelinks.view import View

__all__ = ["Card", "Feelinks", "FeelinksState", "Options", "Round", "View", "stars"]
