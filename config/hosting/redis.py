"""Redis, as a cache that an outage cannot turn into a failed request."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import ConnectionPool, Redis, RedisError

# One for each request that is at the cache in the same instant.
MAX_CONNECTIONS = 1000


class SharedPool:
    """The cache's `pool_class`. Django would make a pool for each request."""

    @staticmethod
    def from_url(url: str, **_: object) -> ConnectionPool:
        return _pool(url)


@cache
def _pool(url: str) -> ConnectionPool:
    return ConnectionPool.from_url(url, max_connections=MAX_CONNECTIONS, **settings.REDIS_TIMEOUTS)


def trouble() -> RedisError | None:
    try:
        Redis(connection_pool=_pool(settings.REDIS_URL)).ping()
    except RedisError as error:
        return error
    return None


def _or_locally(name: str) -> Callable[..., Any]:
    def method(self: "FallbackCache", *args: object, **kwargs: object) -> object:
        try:
            return getattr(RedisCache, name)(self, *args, **kwargs)
        except RedisError:
            return getattr(LocMemCache("redis-outage", {}), name)(*args, **kwargs)

    return method


class FallbackCache(RedisCache):
    """While Redis is away, each process counts for itself, so that limits still hold."""

    add = _or_locally("add")
    delete = _or_locally("delete")
    delete_many = _or_locally("delete_many")
    get = _or_locally("get")
    get_many = _or_locally("get_many")
    has_key = _or_locally("has_key")
    incr = _or_locally("incr")
    set = _or_locally("set")
    set_many = _or_locally("set_many")
    touch = _or_locally("touch")
