"""Outside its own files, a rule set is named in the registry and nowhere else."""

import re
from pathlib import Path

import pytest

from characters.registry import SHEET_KITS

ROOT = Path(__file__).resolve().parents[2]
SOURCES = [
    path.relative_to(ROOT)
    for folder in ("characters", "combat", "config", "templates", "static")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in (".py", ".html", ".css", ".js") and "migrations" not in path.parts
]


@pytest.mark.parametrize("name", SHEET_KITS)
def test_a_rule_set_is_named_in_one_line_outside_its_own_files(name):
    mentions = [
        path.as_posix()
        for path in SOURCES
        if name not in re.split(r"[/_.]", path.as_posix())
        for line in (ROOT / path).read_text(encoding="utf-8").splitlines()
        if name in line.lower()
    ]
    assert mentions == ["characters/games/__init__.py"]
