"""Any game as a PettingZoo environment. It needs the extra `plyworks[pettingzoo]`."""

import random
from typing import Any

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ImportError as error:
    raise ImportError("this needs PettingZoo: install plyworks[pettingzoo]") from error

from ._encoding import Array, encoding_of
from ._game import Game
from ._rules import Rules


class Env(AECEnv):  # type: ignore[misc,type-arg,unused-ignore]
    """A game whose seats are the agents `player_0`, `player_1` and so on. It makes chance's moves itself.

    `game` is the present `Game`, as the referee sees it.
    """

    def __init__(self, game: str | Game | Rules, render_mode: str | None = None) -> None:
        super().__init__()
        self.encoding, self.render_mode = encoding_of(game), render_mode
        self.game, self._rng = self.encoding.start.copy(), random.Random()
        self.metadata = {"name": self.game.spec, "render_modes": ["ansi", "human"]}
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.seats)]
        self.observation_spaces = {
            it: self.encoding.observation_space() for it in self.possible_agents
        }
        self.action_spaces = {
            it: spaces.Discrete(self.encoding.actions) for it in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng.seed(int(seed))
        self.game, self.agents = self.encoding.start.copy(), list(self.possible_agents)
        self.game.roll(self._rng)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game._mover() or 0]

    def observe(self, agent: str) -> dict[str, Array]:
        return self.encoding.observe(self.game, self.possible_agents.index(agent))

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        rewards = self.encoding.step(self.game, int(action), self._rng)
        if rewards is None:
            self.agent_selection = self.agents[self.game._mover() or 0]
        else:
            self.rewards = dict(zip(self.agents, rewards, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        pass


env = Env
"""The name that PettingZoo's own games use."""
