"""Queries that every command makes. Building one in the ORM takes far longer than running it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)


class Lookup(Generic[M]):
    """A query whose SQL is built once. `example` filters on stand-ins for its parameters.

    Pass the real ones in the order of its conditions, and as the database takes them.
    """

    def __init__(self, example: Callable[[], QuerySet[M]]) -> None:
        self._example = example

    def first(self, *parameters: str | int) -> M | None:
        model, sql, converters = self._built
        with connection.cursor() as cursor:
            cursor.execute(sql, parameters)
            row = cursor.fetchone()
        if row is None:
            return None
        values = list(row)
        for place, (functions, column) in converters.items():
            for convert in functions:
                values[place] = convert(values[place], column, connection)
        return model.from_db(connection.alias, [], values)

    @cached_property
    def _built(self) -> tuple[type[M], str, dict[int, Any]]:
        query = self._example().order_by()
        compiler = query.query.get_compiler(connection.alias)
        sql, _ = compiler.as_sql()
        return query.model, sql, compiler.get_converters([each[0] for each in compiler.select])
