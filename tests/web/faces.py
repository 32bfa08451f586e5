"""Choosing faces, and reading those on a page."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile

from characters.faces import emblems
from characters.faces.face import emblem_url
from characters.pictures import encoding
from characters.services import faces
from characters.services.transactions import writing
from combat.services.history import touch
from tests.pictures.files import halves

WEBP = encoding.compress(halves())


def url_of(icon):
    return emblem_url(emblems.called(icon).key)


def seen(group, person):
    return group.now.faces.seen(person.visitor)


def sources(html):
    return re.findall(r'<span class="face [^>]*><img src="([^"]+)"', html)


def choose(person, wearer, icon=None, **fields):
    key = emblems.called(icon).key if icon else ""
    return person.act("", route=f"faces/{wearer}/emblem/", emblem=key, **fields)


def upload(person, wearer, content, **fields):
    file = SimpleUploadedFile("Zzyzx.png", content)
    return person.send("", route=f"faces/{wearer}/portrait/", portrait=file, **fields)


def paint(group, wearer):
    """A portrait without the converter's second of work. Returns its key."""
    with writing(group.campaign):
        faces.wear(group.campaign, wearer, content=WEBP)
        touch(group.campaign)
    return group.campaign.faces.get(wearer=wearer).portrait


def fetches(person, key, below=""):
    return person.get(f"{below}portraits/{key}/").status_code == 200
