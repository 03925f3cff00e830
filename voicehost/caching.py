"""Caches that go when their owner does."""

import weakref
from collections.abc import Callable
from functools import lru_cache
from types import MethodType
from typing import TypeVar

Result = TypeVar("Result")


def cached_method(method: Callable[..., Result], maxsize: int) -> Callable[..., Result]:
    """`lru_cache` for an object to keep of its own method, without referring to itself.

    An object that does lasts until a full garbage collection, by when a game has dropped dozens.
    """
    assert isinstance(method, MethodType)
    return lru_cache(maxsize)(MethodType(method.__func__, weakref.proxy(method.__self__)))
