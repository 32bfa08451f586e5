"""Names that a command's output cannot encode."""

import io
import json
import sys

import pytest

from config import cli

NAME = "Épouvantail Łoś 蛾"


@pytest.fixture(params=["ascii", "cp1252"])
def printed(request, monkeypatch, tmp_path):
    (tmp_path / "beasts").write_text(f"{NAME}: 1 HP", encoding="utf-8")

    def run(*flags):
        output = io.TextIOWrapper(io.BytesIO(), request.param, write_through=True)
        monkeypatch.setattr(sys, "stdout", output)
        # The real one closes every connection as it ends, the tests' own included.
        monkeypatch.setattr("django.db.connections.close_all", lambda: None)
        cli.manage(["manage.py", "statblocks", str(tmp_path / "beasts"), *flags])
        return output.buffer.getvalue().decode(request.param)

    return run


def test_what_cannot_be_encoded_is_escaped(printed):
    assert "pouvantail \\u0141o\\u015b \\u86fe" in printed()


def test_json_stays_exact(printed):
    assert json.loads(printed("--json"))["creatures"][0]["name"] == NAME
