"""Counts how often somebody does something, in Django's cache."""

import time

from django.core.cache import cache


def allow(who: str, per_minute: int) -> bool:
    """Count one more, and say whether it is within this minute's limit."""
    key = f"throttle:{who}:{int(time.time() // 60)}"
    try:
        return cache.add(key, 1, timeout=90) or cache.incr(key) <= per_minute
    except ValueError:
        # The count went between the two calls: the cache was culled, or Redis stopped.
        return True
