"""Stores and copies chosen faces. Call each inside `writing`."""

from collections.abc import Mapping

from characters.faces import emblems
from characters.models import Campaign, ChosenFace, StatBlock
from characters.models.campaign import new_key
from characters.models.faces import MAX_PORTRAITS
from characters.untranslated import UntranslatedError, gettext_noop


def wear(campaign: Campaign, wearer: str, emblem: str = "", content: bytes = b"") -> None:
    """In place of what they wore. Raises UntranslatedError."""
    campaign.faces.filter(wearer=wearer).delete()
    if content and campaign.faces.exclude(portrait="").count() >= MAX_PORTRAITS:
        raise UntranslatedError(
            gettext_noop(
                "A campaign holds at most %(limit)s portraits. Give someone an emblem instead."
            ),
            limit=MAX_PORTRAITS,
        )
    portrait = new_key() if content else ""
    campaign.faces.create(wearer=wearer, emblem=emblem, portrait=portrait, content=content)


def dress(block: StatBlock, icon: str) -> None:
    """For a ready character, whose name does not say what they are."""
    wear(block.campaign, block.key, emblems.called(icon).key)


def copy(source: int, target: Campaign, wearers: Mapping[str, str]) -> None:
    """`wearers` maps those in the campaign with the id `source` to their copies."""
    faces = ChosenFace.objects.filter(campaign=source)
    for wearer in sorted(wearers.keys() & set(faces.values_list("wearer", flat=True))):
        face = faces.get(wearer=wearer)
        wear(target, wearers[wearer], face.emblem, bytes(face.content))
