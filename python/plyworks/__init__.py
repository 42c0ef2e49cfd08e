"""Write a game's rules once; get a strong, tunable opponent that can say why it moved.

>>> import plyworks
>>> game = plyworks.Game("connect4", moves="17171")
>>> plyworks.Player("pvs").think(game, depth=8).move
'1'
"""

from . import towers
from ._cluster import Cluster
from ._database import Database, Imported, read_games
from ._evolution import Evolved, Interval, evolve
from ._game import Game, games
from ._matches import MatchResult, match, report, self_play
from ._native import VERSION as __version__
from ._players import Candidate, Player, Proof, Reason, Report, review
from ._rules import Rules
from ._settings import Limits
from ._solver import Solver

__all__ = [
    "Candidate",
    "Cluster",
    "Database",
    "Evolved",
    "Game",
    "Imported",
    "Interval",
    "Limits",
    "MatchResult",
    "Player",
    "Proof",
    "Reason",
    "Report",
    "Rules",
    "Solver",
    "__version__",
    "evolve",
    "games",
    "match",
    "read_games",
    "report",
    "review",
    "self_play",
    "towers",
]
