"""The database's tables as its migrations left them, which may be behind the code's models."""

from collections.abc import Iterable

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

Migration = tuple[str, str]
Tables = dict[str, type[Model]]


def applied() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def pending() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def unknown(migrations: Iterable[Migration]) -> str:
    """The names of those that only a newer Fray has."""
    known = _loader().graph.nodes
    return ", ".join(f"{app}.{name}" for app, name in migrations if (app, name) not in known)


def tables(migrations: list[Migration]) -> Tables:
    models = _loader().project_state(migrations).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if not model._meta.proxy}


def build(migrations: list[Migration]) -> None:
    """Make the tables of these migrations in an empty database."""
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    needed = {step: graph.nodes[step] for last in migrations for step in graph.forwards_plan(last)}
    executor.migrate(migrations, plan=[(migration, False) for migration in needed.values()])


def _loader() -> MigrationLoader:
    return MigrationLoader(None)
