from dataclasses import fields

from combat.registry import TABLE_KITS
from combat.rules import formats


def test_every_setting_is_offered_with_a_line_of_help(group, rules):
    offered = TABLE_KITS[rules].settings_form.base_fields
    page = group.gm.get("settings/").text
    assert set(offered) == {field.name for field in fields(group.state.settings)}
    assert all(field.help_text and f'name="{name}"' in page for name, field in offered.items())


def test_a_change_mid_fight_is_logged_and_can_be_undone(group, rules):
    group.gm.act("start")
    before = formats.dump(group.state.settings)
    name = next(name for name, value in before.items() if isinstance(value, bool))
    form = {key: value for key, value in (before | {name: not before[name]}).items() if value}
    form |= {f"initial-{key}": value for key, value in before.items()}
    assert group.gm.post("settings/", **form).status_code == 302
    assert formats.dump(group.state.settings) == before | {name: not before[name]}
    assert "changed the settings" in group.watcher.screen()
    group.gm.act("undo")
    assert formats.dump(group.state.settings) == before
