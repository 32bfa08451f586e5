"""Campaigns that nobody sees, because they are being built or taken apart in short transactions.

Such a campaign has a `lease` and no GM, and nobody holds its secrets. Whoever builds it renews the
lease. Once that has lapsed it cannot be renewed, and anyone may clear the campaign away.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from django.db import DatabaseError, connection
from django.db.models import Q
from django.utils import timezone

from characters.models import Campaign, OneTimeLink
from characters.models.campaign import new_secret
from characters.services import pacing
from characters.services.belongings import Belonging, belongings
from characters.untranslated import UntranslatedError, gettext_noop

LEASE = timedelta(minutes=10)
# Earlier than any clock is set to.
LAPSED = datetime(1971, 1, 1, tzinfo=UTC)

logger = logging.getLogger(__name__)
_every = Campaign._base_manager


@contextmanager
def building(campaign: Campaign) -> Iterator[None]:
    """Store a new campaign out of sight. It is cleared away at the end, unless it was `shown`."""
    campaign.lease = timezone.now() + LEASE
    with pacing.batch():
        # Raw, which leaves its date as it is and lays no table.
        campaign.save_base(raw=True, force_insert=True)
    try:
        yield
    finally:
        with _or_later(), pacing.batch():
            _every.filter(pk=campaign.pk, lease__isnull=False).update(lease=LAPSED)
        clear_away()


@contextmanager
def adding_to(campaign: Campaign) -> Iterator[None]:
    """One short transaction of `building`."""
    with pacing.batch():
        _renew(campaign, timezone.now() + LEASE)
        yield


def show(campaign: Campaign) -> None:
    """Give a built campaign to its owner. Call it inside `writing`."""
    _renew(campaign, None)
    campaign.gms.add(campaign.owner)


def _renew(campaign: Campaign, lease: datetime | None) -> None:
    if not _every.filter(pk=campaign.pk, lease__gt=timezone.now()).update(lease=lease):
        raise UntranslatedError(
            gettext_noop("The import was interrupted, and nothing was imported. Try again.")
        )
    campaign.lease = lease


def withdraw(campaign: Campaign) -> None:
    """Shut every way into a campaign, for good. Call it inside `writing`, then `clear_away`."""
    secrets = {"invite_secret": new_secret(), "watch_secret": new_secret()}
    _every.filter(pk=campaign.pk).update(lease=LAPSED, **secrets)
    campaign.gms.clear()
    campaign.seats.update(removed=True)
    _drop_links(campaign.pk)


def clear_at_start(*, alone: bool) -> None:
    """Delete what a crash left. Unless this server is `alone`, another may still be building."""
    if alone:
        with _or_later():
            _every.filter(lease__isnull=False).update(lease=LAPSED)
    clear_away()


def clear_away() -> None:
    """Delete every campaign whose lease has lapsed."""
    with _or_later():
        for campaign in _every.filter(lease__lte=timezone.now()).values_list("pk", flat=True):
            with pacing.batch():
                if not _every.filter(pk=campaign, lease__lte=timezone.now()).update(lease=LAPSED):
                    continue
                _drop_links(campaign)
            for table in reversed(belongings()[1:]):
                _empty(table, campaign)
            with pacing.batch():
                _every.filter(pk=campaign).delete()


@contextmanager
def _or_later() -> Iterator[None]:
    """Nobody sees what stays, and an error here would hide the one that caused the clearing."""
    try:
        yield
    except DatabaseError:
        logger.exception("A discarded campaign could not be cleared away. The next start does it.")


def _drop_links(campaign: int) -> None:
    OneTimeLink.objects.filter(Q(campaign=campaign) | Q(seat__campaign=campaign)).delete()


def _empty(table: Belonging, campaign: int) -> None:
    """In SQL, since Django's `delete` would load each row, and signal for it."""
    meta = table.model._meta
    ids = list(table.of(campaign).order_by().values_list("pk", flat=True))
    for start in pacing.paced(range(0, len(ids), table.at_once)):
        listed = ", ".join(f"{pk:d}" for pk in ids[start : start + table.at_once])
        with pacing.batch(), connection.cursor() as cursor:
            cursor.execute(f"DELETE FROM {meta.db_table} WHERE {meta.pk.column} IN ({listed})")  # noqa: S608
