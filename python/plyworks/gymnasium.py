"""Any game as a Gymnasium environment. It needs the extra `plyworks[gymnasium]`.

Importing this registers `plyworks/chess-v0` and the like, for `gymnasium.make`.
"""

import random
from typing import Any

try:
    import gymnasium
except ImportError as error:
    raise ImportError("this needs Gymnasium: install plyworks[gymnasium]") from error

from ._encoding import Array, encoding_of, signed
from ._game import Game, games
from ._players import Player
from ._rules import Rules

Observation = dict[str, Array]


class Env(gymnasium.Env[Any, Any]):  # type: ignore[misc,unused-ignore]
    """A game in which the agent has one `seat`, from 0, and the player `opponent` has the others.

    `game` is the present `Game`, as the referee sees it.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012 (Gymnasium's own idiom)

    def __init__(
        self,
        game: str | Game | Rules,
        opponent: str = "level:3",
        seat: int = 0,
        render_mode: str | None = None,
    ) -> None:
        self.encoding, self.seat, self.render_mode = encoding_of(game), seat, render_mode
        self.game, self._rng = self.encoding.start.copy(), random.Random()
        if seat not in range(self.game.seats):
            raise ValueError(f"the seats of {self.game.spec} are 0 to {self.game.seats - 1}")
        self._opponents = [Player(opponent) for _ in range(self.game.seats)]
        self.observation_space = self.encoding.observation_space()
        self.action_space = gymnasium.spaces.Discrete(self.encoding.actions)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._rng.seed(int(self.np_random.integers(1 << 62)))
        self.game = self.encoding.start.copy()
        for opponent in self._opponents:
            opponent.forget()
        self._await_turn()
        return self.encoding.observe(self.game, self.seat), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        rewards = signed(self.game) or self.encoding.step(self.game, int(action), self._rng)
        if rewards is None:
            self._await_turn()
            rewards = signed(self.game)
        reward = rewards[self.seat] if rewards else 0.0
        return self.encoding.observe(self.game, self.seat), reward, rewards is not None, False, {}

    def action_masks(self) -> Array:
        """The legal actions, under the name that libraries for masked learning look for."""
        return self.encoding.observe(self.game, self.seat)["action_mask"]

    def render(self) -> Any:
        return str(self.game.seen_by(self.seat)) if self.render_mode == "ansi" else None

    def _await_turn(self) -> None:
        self.game.roll(self._rng)
        while (seat := self.game._mover()) not in (None, self.seat):
            limits = {"seed": self._rng.getrandbits(32)}
            self.game.play(
                self._opponents[seat or 0]._think(self.game, limits, explains=False).move
            )
            self.game.roll(self._rng)


for _game in games():
    gymnasium.register(
        f"plyworks/{_game['name']}-v0", f"{__name__}:Env", kwargs={"game": _game["name"]}
    )
