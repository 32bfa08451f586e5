"""Finds every translatable message in the source, without the gettext tools."""

import ast
import re
from pathlib import Path
from typing import NamedTuple

from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parents[2]
STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
CALL = re.compile(rf"\b(?:_|n?p?gettext)\({STRING}(?:, {STRING})*")
MARKER = re.compile(r"_|(?P<plural>n)?(?P<context>p)?gettext(?:_lazy|_noop)?")


class Message(NamedTuple):
    context: str | None
    text: str
    plural: str


def used_messages():
    """Each message, and the first file that uses it."""
    sources = {
        path: path.read_text(encoding="utf-8")
        for package in ("characters", "combat", "config")
        for path in sorted((ROOT / package).rglob("*.py"))
    }
    folders = [ROOT / "templates", *ROOT.glob("*/games/*/templates")]
    for path in sorted(path for folder in folders for path in folder.rglob("*.*")):
        calls = CALL.findall(templatize(path.read_text(encoding="utf-8")))
        sources[path] = "\n".join(f"{call})" for call in calls)
    found = {}
    for path, source in sources.items():
        for node in ast.walk(ast.parse(source)):
            if message := _message(node):
                found.setdefault(message, path.relative_to(ROOT).as_posix())
    return found


def _message(node):
    if not isinstance(node, ast.Call):
        return None
    marker = MARKER.fullmatch(getattr(node.func, "id", getattr(node.func, "attr", "")))
    if not marker:
        return None
    wanted = 1 + bool(marker["plural"]) + bool(marker["context"])
    texts = [each.value for each in node.args[:wanted] if isinstance(each, ast.Constant)]
    if len(texts) < wanted:
        return None
    context = texts.pop(0) if marker["context"] else None
    return Message(context, texts[0], texts[1] if marker["plural"] else "")
