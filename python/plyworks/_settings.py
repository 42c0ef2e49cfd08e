"""Keyword arguments, as the text that the engine reads."""

import dataclasses
import math
import os
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from numbers import Real
from typing import Any

Path = str | os.PathLike[str]
Row = dict[str, Any]
Time = float | str | timedelta


@dataclass(frozen=True)
class Limits:
    """When a player must answer. With no time, clock, depth or nodes, it has one second.

    Every function that takes `**limits` takes these as keywords.
    """

    time: Time | None = None
    """Seconds for a move, or text such as "250ms"; `math.inf` for no limit."""
    clock: tuple[float, float] | str | None = None
    """The seconds on the clock, and those added after each move."""
    depth: int | None = None
    nodes: int | None = None
    """The positions to visit; for mcts, the simulations."""
    threads: int | None = None
    seed: int | None = None
    lines: int | None = None
    """How many of the best moves get an exact score and a line."""


def limit_settings(
    limits: Mapping[str, object], default_time: float | None = None
) -> dict[str, str]:
    """`default_time` applies if no limit ends a search."""
    known = [field.name for field in dataclasses.fields(Limits)]
    for key in limits.keys() - known:
        raise TypeError(f"unexpected keyword {key!r}; the limits are {', '.join(known)}")
    given = settings(**limits)
    ends = given.keys() & {"time", "clock", "depth", "nodes"}
    return given if ends else given | settings(time=default_time)


def settings(**values: object) -> dict[str, str]:
    """Leaves out None and False."""
    given = {key: value for key, value in values.items() if value is not None}
    return {key: _text(key, value) for key, value in given.items() if value is not False}


def _text(key: str, value: object) -> str:
    if isinstance(value, timedelta):
        value = value.total_seconds()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return ",".join(f"{name}={weight}" for name, weight in value.items())
    if isinstance(value, tuple | list):
        return ("+" if key == "clock" else ",").join(_text("", part) for part in value)
    if isinstance(value, Real) and key.endswith("time"):
        return "inf" if value == math.inf else f"{float(value):.9f}s"
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.12f}".rstrip("0")
    if isinstance(value, str | Real):
        return str(value)
    raise TypeError(f"{key or 'a setting'} cannot be a {type(value).__name__}")


def quote(value: object) -> str:
    """A value as it stands in a spec."""
    text = _text("", value) if not isinstance(value, bool) else ("off", "on")[value]
    if text and not set(text) & set(",:=\"' "):
        return text
    return '"' + text.replace('"', '""') + '"'


def with_options(spec: str, options: Mapping[str, object]) -> str:
    if not isinstance(spec, str):
        raise TypeError(f"a spec is a str, not a {type(spec).__name__}")
    for key, value in options.items():
        spec += f"{',' if ':' in spec else ':'}{quote(key)}={quote(value)}"
    return spec
