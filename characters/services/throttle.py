"""Moved to `characters.throttle`."""

from characters.throttle import allow

__all__ = ["allow"]
