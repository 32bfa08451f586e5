"""A rule set is three folders, and two lines of `INSTALLED_APPS`."""

from pathlib import Path

import pytest

from characters.registry import SHEET_KITS
from combat.registry import TABLE_KITS

ROOT = Path(__file__).resolve().parents[2]
SOURCES = [
    path.relative_to(ROOT).as_posix()
    for folder in ("characters", "combat", "config", "templates", "static")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in (".py", ".html", ".css", ".js") and "migrations" not in path.parts
]


@pytest.mark.parametrize("name", SHEET_KITS)
def test_outside_its_three_folders_a_rule_set_is_only_installed(name):
    own = (f"characters/games/{name}/", f"combat/rules/{name}/", f"combat/games/{name}/")
    mentions = [
        line.strip()
        for path in SOURCES
        if not path.startswith(own)
        for line in (path, *(ROOT / path).read_text(encoding="utf-8").splitlines())
        if name in line.lower()
    ]
    assert mentions == [f'"characters.games.{name}",', f'"combat.games.{name}",']
    assert name in TABLE_KITS


def test_the_kernel_names_no_fallout():
    kernel = (ROOT / "combat/rules").glob("*.py")
    assert [path.name for path in kernel if "fallout" in path.read_text("utf-8").lower()] == []
