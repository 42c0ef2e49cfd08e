"""Finding mistakes in a game's rules."""

import random
from math import inf

from ._game import Game, OwnGame
from ._rules import Rules

_PLIES_JUDGED = 200
# The engine names a mistake in Rust's words.
_WORDS = {
    "`hide`": "`view`",
    "`Hash` and `key`": "`key`",
    "`Hash`": "`key`",
    " under `Rules`": " in a game with `seats`",
    "a clone": "a copy",
    "does the position share state through an `Rc` or `Arc`?": "is `copy` too shallow?",
    "a hash map": "a set",
}


def check(game: str | Game | Rules, positions: int = 5000) -> None:
    """Plays at random from the opening, and raises ValueError with the first mistake in the rules."""
    game = Game(game)
    if (flaw := game._check(str(positions))) is not None:
        for rusts, pythons in _WORDS.items():
            flaw = flaw.replace(rusts, pythons)
        raise ValueError(f"{game.spec}, {flaw}")
    if isinstance(game, OwnGame):
        _check_evaluation(game)


def _check_evaluation(game: OwnGame) -> None:
    evaluate, rng = game._book.evaluate, random.Random(0)
    for _ in range(_PLIES_JUDGED):
        game.roll(rng)
        if evaluate is None or game.rewards is not None:
            return
        if game._book.teams is None:
            method, least, most, wanted = "evaluate", -inf, inf, "a number"
            values = [evaluate(game.state)]
        else:
            method, least, most, wanted = "estimate", 0, 1, "a number from 0 to 1"
            values = [evaluate(game.state, seat) for seat in range(game.seats)]
        for value in values:
            if not hasattr(value, "__float__") or not least <= float(value) <= most:
                raise ValueError(
                    f"{game.spec}, after the moves [{', '.join(game._played())}]: "
                    f"`{method}` returned {value!r}, and not {wanted}"
                )
        game.play(rng.choice(game.moves()))
