"""Each person reads the same table in their own language."""

import json
from io import StringIO

from django.core.management import call_command

from characters.statblocks import read


def test_one_table_and_its_old_log_read_in_three_languages(group):
    group.gm.act("start")
    expected = {"en": "Between fights", "it": "Tra gli scontri", "fr": "Entre deux combats"}
    for language, words in expected.items():
        for route in ("", "recaps/log/"):
            url, headers = group.watcher.url + route, {"Accept-Language": language}
            html = group.watcher.client.get(url, headers=headers).text
            assert [each for each in expected.values() if each in html] == [words]


def test_a_chosen_language_outlasts_the_browsers(liminal):
    client = liminal.players[0].client
    client.post("/language/", {"language": "it"})
    page = client.get(liminal.players[0].url, headers={"Accept-Language": "fr"})
    assert '<html lang="it">' in page.text


def test_a_demo_is_written_in_the_language_asked_for(db, rules):
    hidden = set()
    for language in ("en", "it", "fr"):
        out = StringIO()
        call_command("demo", rules=rules, language=language, json=True, stdout=out)
        hidden.add(json.loads(out.getvalue())["hidden"][0])
    assert len(hidden) == 3


def test_a_colon_is_spaced_in_french_only(liminal):
    liminal.gm.act("say", text="2d6")
    for language, roll in {"en": "2d6:", "it": "2d6:", "fr": "2d6\N{NO-BREAK SPACE}:"}.items():
        page = liminal.watcher.client.get(
            liminal.watcher.url, headers={"Accept-Language": language}
        )
        assert roll in page.text


def test_the_import_pages_example_reads_alike_in_each_language(group):
    examples, numbers = set(), []
    for language in ("en", "it", "fr"):
        url, headers = group.gm.url + "bestiary/import/", {"Accept-Language": language}
        example = group.gm.client.get(url, headers=headers).context["example"]
        [creature] = read(example, group.campaign.rules).creatures
        assert not creature.warnings
        assert not creature.notes
        examples.add(example)
        numbers.append({key: n for key, n in creature.record.items() if isinstance(n, int)})
    assert len(examples) == 3
    assert numbers[0] == numbers[1] == numbers[2] != {}
