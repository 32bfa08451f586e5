"""Taking a seat from an invite."""

import secrets

from django.conf import settings
from django.db.models import QuerySet

from characters.models import Campaign, Seat, StatBlock
from characters.services.sheets import check_room
from characters.services.signals import table_changed
from characters.services.transactions import writing
from characters.untranslated import UntranslatedError, gettext_noop


class NotSeated(UntranslatedError):
    """Why a newcomer has no seat."""


def free_characters(campaign: Campaign) -> QuerySet[StatBlock]:
    return campaign.blocks.filter(is_character=True, seat=None, retired=False)


def join(campaign: Campaign, name: str, character: str | None, secret: str) -> Seat:
    """Seat a player with the free character of that key, or else a newly rolled one.

    `secret` becomes the seat's, so the same form sent twice takes one seat.
    """
    with writing(campaign):
        campaign.refresh_from_db()
        seats = campaign.seats.filter(removed=False)
        if seat := seats.filter(secret=secret).first():
            return seat
        if campaign.closed or campaign.archived:
            raise NotSeated(gettext_noop("This table is closed to newcomers. Ask the GM."))
        if seats.count() >= settings.FRAY_MAX_SEATS:
            raise NotSeated(
                gettext_noop("This table is full: it has %(limit)s seats."),
                limit=settings.FRAY_MAX_SEATS,
            )
        seat = campaign.seats.create(name=name, secret=secret)
        if character is None:
            check_room(campaign, is_character=True)
            record = campaign.sheet_kit.roll_character(secrets.SystemRandom())
            campaign.sheet_kit.block.from_record(
                campaign, record, is_character=True, seat=seat, in_party=True
            )
        elif not free_characters(campaign).filter(key=character).update(seat=seat, in_party=True):
            raise NotSeated(gettext_noop("Someone else just took that character. Pick another."))
        table_changed.send(Seat, campaign=campaign)
        return seat
