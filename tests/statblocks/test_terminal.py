import pytest
from django.core.management import call_command


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "Moth", "hp": 1, "str": "\\u001b[2Jlots"}',
        "Moth\x9b2J: 1 HP",
        "Name,HP\nMoth,1\nWisp,\x9b2J",
    ],
)
def test_a_file_sends_no_control_code_to_the_terminal(tmp_path, capsys, text):
    (tmp_path / "beasts").write_text(text, encoding="utf-8")
    call_command("statblocks", str(tmp_path / "beasts"))
    printed = "".join(capsys.readouterr())
    assert "2J" in printed
    assert printed.replace("\n", "").isprintable()
