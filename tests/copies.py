"""Each rule set's group is made once. Later tests get a copy of its rows and its people."""

from copy import deepcopy

from django.apps import apps
from django.contrib.auth.models import Permission, User
from django.contrib.contenttypes.models import ContentType
from django.db import connection, transaction
from django.test import Client

from combat.services import renew_epochs
from tests.tables import Group

_originals = {}


def group_of(rules):
    # A copy keeps its primary keys: they must be free, and only SQLite counts on from them.
    if connection.vendor != "sqlite" or User.objects.exists():
        return Group(rules)
    if rules not in _originals:
        _originals[rules] = Group(rules), _rows()
    else:
        _insert(_originals[rules][1])
    # What the process remembers of an earlier copy's table must not pass for this one's.
    renew_epochs()
    return _with_new_browsers(_originals[rules][0])


def _rows():
    models = set(apps.get_models(include_auto_created=True)) - {ContentType, Permission}
    with connection.cursor() as cursor:
        return {
            table: cursor.execute(f'SELECT * FROM "{table}"').fetchall()
            for table in {model._meta.db_table for model in models}
        }


def _insert(tables):
    with transaction.atomic(), connection.cursor() as cursor:
        for table, rows in tables.items():
            if rows:
                slots = ", ".join(["%s"] * len(rows[0]))
                cursor.executemany(f'INSERT INTO "{table}" VALUES ({slots})', rows)


def _with_new_browsers(group):
    replacements = {}
    for person in (group.gm, group.watcher, *group.players):
        client = replacements[id(person.client)] = Client()
        client.cookies = deepcopy(person.client.cookies)
    return deepcopy(group, replacements)
