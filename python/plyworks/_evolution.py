"""The genetic algorithm."""

import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._digest import code_digest
from ._settings import settings

_STEPS = 1 << 52
_OPTIONS = [
    "time",
    "generations",
    "evaluations",
    "target",
    "stagnation",
    "threads",
    "seed",
    "checkpoint",
    "force",
    "population",
    "selection",
    "elites",
    "crossover",
    "crossover_rate",
    "mutations",
    "mutation_rate",
    "islands",
    "migration",
    "restart",
    "local_search",
]


@dataclass(frozen=True)
class Interval:
    """Genes that are any number from `low` to `high`."""

    low: float
    high: float

    def __post_init__(self) -> None:
        if not (self.low < self.high and math.isfinite(self.high - self.low)):
            raise ValueError(f"{self} must run from a finite number to a higher one")

    def __len__(self) -> int:
        return _STEPS + 1

    def __getitem__(self, step: int) -> float:
        return self.low + (self.high - self.low) * range(_STEPS + 1)[step] / _STEPS


@dataclass(frozen=True)
class Evolved:
    """The best solution that an evolution found."""

    genes: list[Any]
    fitness: float
    history: list[dict[str, float]] = field(repr=False)
    """Each generation's evaluations so far, best, mean and diversity, for `pandas.DataFrame`."""


def evolved(genes: list[Any], fitness: float, history: Sequence[Sequence[float]]) -> Evolved:
    names = ("evaluations", "best", "mean", "diversity")
    return Evolved(genes, fitness, [dict(zip(names, row, strict=True)) for row in history])


def evolution_settings(options: Mapping[str, object]) -> dict[str, str]:
    for key in options.keys() - _OPTIONS:
        raise TypeError(f"unexpected keyword {key!r}; the options are {', '.join(_OPTIONS)}")
    return settings(**options)


def evolve(
    fitness: Callable[..., float], genes: Sequence[Any] | Interval, length: int, **options: Any
) -> Evolved:
    """Breeds lists of `length` values from `genes`, towards the highest fitness.

    >>> evolve(sum, [0, 1], 30, target=30).genes == [1] * 30
    True

    The options are the flags of `plyworks towers evolve`: when to stop (`time`, `generations`,
    `evaluations`, `target`, `stagnation`; one second by default), `seed`, `checkpoint`, `population`,
    `selection` and so on. Fitness is cached, unless the function has a parameter `seed`: it is then
    taken to be noisy, and to draw its chance from that seed.
    """
    if not callable(fitness):
        raise TypeError("fitness must be a function of a list of genes")
    if len(genes) == 0:
        raise ValueError("there are no genes to choose from")
    try:
        is_noisy = "seed" in inspect.signature(fitness).parameters
    except ValueError:
        is_noisy = False

    def judge(places: list[int], seed: int) -> float:
        values = [genes[place] for place in places]
        return fitness(values, seed=seed) if is_noisy else fitness(values)

    # More threads would only wait for the GIL, unless the function lets go of it.
    given = evolution_settings({"threads": 1} | options) | settings(
        name=getattr(fitness, "__qualname__", type(fitness).__qualname__),
        code=code_digest([fitness]),
        length=length,
        choices=len(genes),
        ordered=isinstance(genes, Interval),
        noisy=is_noisy,
    )
    places, best, history = _native.evolve(judge, given)
    return evolved([genes[place] for place in places], best, history)
