"""Tower defence: scoring plans, and breeding them."""

import json
from collections.abc import Iterable
from typing import Any

from . import _native
from ._evolution import Evolved, evolution_settings, evolved

__all__ = ["evolve", "score"]


def score(plan: str | Iterable[str]) -> dict[str, int]:
    """The `score`, `wave`, `kills` and `ticks` of a plan, whose entries are like "slammer@13,5"."""
    return dict(json.loads(_native.score_towers(plan if isinstance(plan, str) else " ".join(plan))))


def evolve(**options: Any) -> Evolved:
    """Breeds a plan on all cores. The options are those of `plyworks.evolve`."""
    return evolved(*_native.evolve_towers(evolution_settings(options)))
