"""What the picker shows of whoever is to get a face, and who may give them one."""

from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.utils.translation import get_language, gettext

from characters.access import Visitor
from characters.faces import emblems
from characters.faces.face import Face, emblem_url
from characters.faces.gallery import Gallery
from combat.models.encounters import EncounterFoe
from combat.rules.cast import Member
from combat.selectors import faces
from combat.selectors.situation import Situation


class Wearer(NamedTuple):
    key: str
    name: str
    face: Face
    automatic: Face
    # The page that shows them.
    url: str
    # Only for a foe at the table: what its copies share, their name, and whether they are in the
    # bestiary. It is `apart` if it has a name or a face of its own.
    source: str = ""
    kind: str = ""
    shelved: bool = False
    apart: bool = False


class Option(NamedTuple):
    key: str
    label: str
    face: Face


def wearer(situation: Situation, visitor: Visitor, key: str) -> Wearer | None:
    """A stat block, a foe at the table, or a line pasted into an encounter.

    A player is refused all but their own characters alike, whether they exist or not.
    """
    campaign = visitor.campaign
    block = campaign.blocks.filter(key=key).first()
    if visitor.seat and not (block and block.seat_id == visitor.seat.pk and not block.retired):
        raise PermissionDenied(gettext("That is not your character."))
    if block:
        url = visitor.route("sheet", key) if block.is_character else visitor.route("bestiary")
        return _off_table(visitor, key, block.name, url, party=block.is_character)
    if member := situation.position.state.members.get(key):
        return _at_table(situation, visitor, member)
    if line := EncounterFoe.objects.filter(encounter__campaign=campaign, source=key).first():
        return _off_table(visitor, key, line.name, line.encounter.get_absolute_url(), party=False)
    return None


def options(who: Wearer, query: str) -> list[Option]:
    """With no query, a character is offered people first, and a foe creatures."""
    language = get_language()
    found = emblems.search(query, language)
    if who.face.party and not query.strip():
        found.sort(key=lambda each: each.rank == 0)
    bare = who.face._replace(mark="")
    return [
        Option(each.key, each.label(language), bare._replace(src=emblem_url(each.key)))
        for each in found
    ]


def _off_table(visitor: Visitor, key: str, name: str, url: str, *, party: bool) -> Wearer:
    gallery = Gallery(visitor.campaign.pk, [key])
    face = gallery.face(key, name, party=party).below(visitor.url)
    return Wearer(key, name, face, gallery.automatic(key, name, party=party), url)


def _at_table(situation: Situation, visitor: Visitor, member: Member) -> Wearer:
    return Wearer(
        member.id,
        member.name,
        situation.faces.seen(visitor)[member.id],
        faces.automatic(member.name, member.side),
        visitor.url,
        source=member.source,
        kind=member.kind,
        shelved=visitor.campaign.blocks.filter(key=member.source).exists(),
        apart=faces.renamed(member) or member.id in situation.faces.gallery.choices,
    )
