"""Handing freed memory back to the system."""

import ctypes
import sys

# Only glibc has it, and only glibc needs it.
_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def release_freed_memory() -> None:
    """Each discarded vocabulary leaves holes in the heap, which a long evening adds up."""
    if _trim:
        _trim(ctypes.c_size_t(0))
