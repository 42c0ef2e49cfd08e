"""A digest of the Python code that decides a result, so that a change to it is noticed."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import partial
from types import CodeType, FunctionType, MethodType


def code_digest(things: Iterable[object]) -> str | None:
    """Covers some functions, or the methods of some objects, and the functions that those name."""
    parts = [list(_parts(thing, set())) for thing in things]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16] if parts else None


def _parts(value: object, seen: set[int]) -> Iterator[object]:
    if isinstance(value, int | float | str | bytes | None):
        yield value
    elif isinstance(value, tuple):
        yield [part for item in value for part in _parts(item, seen)]
    elif isinstance(value, frozenset):
        yield sorted(map(repr, value))
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names, list(_parts(value.co_consts, seen))
    elif isinstance(value, MethodType):
        yield from _parts(value.__func__, seen)
    elif isinstance(value, partial):
        yield from _parts((value.func, value.args, tuple(value.keywords.items())), seen)
    elif not isinstance(value, FunctionType):
        methods = vars(type(value)).values()
        yield from _parts(tuple(each for each in methods if isinstance(each, FunctionType)), seen)
    elif id(value) not in seen:
        seen.add(id(value))
        # Other variables are left out, since a function may keep count in them as it plays.
        named = [value.__globals__.get(name) for name in value.__code__.co_names]
        helpers = [each for each in named if getattr(each, "__module__", "") == value.__module__]
        helpers = [each for each in helpers if isinstance(each, FunctionType)]
        yield from _parts((value.__code__, value.__defaults__, *helpers), seen)
