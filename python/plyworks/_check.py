"""Finding mistakes in a game's rules."""

from ._game import Game
from ._rules import Rules


def check(game: str | Game | Rules, positions: int = 5000) -> None:
    """Plays at random, and raises ValueError with the first mistake in the rules."""
    game = Game(game)
    if (flaw := game._check(str(positions))) is not None:
        raise ValueError(f"{game.spec}, {flaw}")
