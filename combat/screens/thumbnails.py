"""Faces inside a Markdown file, which can give a picture no size and reach no server."""

from base64 import b64encode
from collections.abc import Iterable
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders

from characters.faces.face import Face
from characters.models import Campaign
from characters.pictures.terms import CONTENT_TYPE

_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40">'
    '<clipPath id="c"><rect width="40" height="40" rx="{corner}"/></clipPath>'
    '<g clip-path="url(#c)"><rect width="40" height="40" fill="{tint}"/>'
    '<image width="40" height="40" preserveAspectRatio="xMidYMid slice" href="{picture}"/>'
    "</g></svg>"
)


def labels(faces: Iterable[Face]) -> dict[Face, str]:
    """Foes of a kind share a label, so that the file holds their picture once."""
    numbers: dict[tuple[str, bool], int] = {}
    return {
        face: f"face-{numbers.setdefault((face.src, face.party), len(numbers) + 1)}"
        for face in faces
    }


def definitions(campaign: Campaign, labelled: dict[Face, str]) -> str:
    """For the end of the file, where they are in no reader's way."""
    faces = {label: face for face, label in labelled.items()}
    return "".join(f"\n[{label}]: {_thumbnail(campaign, face)}\n" for label, face in faces.items())


def _thumbnail(campaign: Campaign, face: Face) -> str:
    if face.portrait:
        found = campaign.faces.filter(portrait=face.portrait).first()
        picture = _embedded(CONTENT_TYPE, bytes(found.content) if found else b"")
    else:
        path = Path(str(finders.find(face.src.removeprefix(settings.STATIC_URL))))
        picture = _embedded("image/svg+xml", path.read_bytes())
    corner, tint = (20, "#2c5f53") if face.party else (9, "#762b2f")
    svg = _SVG.format(corner=corner, tint=tint, picture=picture)
    return _embedded("image/svg+xml", svg.encode())


def _embedded(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"
