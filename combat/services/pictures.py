"""Stores a converted picture."""

from characters.models import Campaign
from characters.pictures.terms import Picture
from combat.models.pictures import MAX_PICTURES, MapPicture
from combat.rules.commands import Refused, gettext_noop


def store(campaign: Campaign, picture: Picture) -> MapPicture:
    """Call it inside `writing`."""
    if campaign.map_pictures.count() >= MAX_PICTURES:
        raise Refused(
            gettext_noop("A campaign holds at most %(limit)s pictures. Remove one first."),
            limit=MAX_PICTURES,
        )
    return campaign.map_pictures.create(content=picture.content, aspect=picture.aspect)
