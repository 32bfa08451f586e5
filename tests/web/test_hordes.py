"""A phone shows a horde as a few tiles."""

import re


def test_foes_that_look_the_same_share_a_tile_that_counts_no_hidden_one(liminal):
    for text, hidden in (("14 x Moth: 2 HP", {}), ("3 x Moth: 2 HP", {"hidden": "on"})):
        liminal.gm.act("", route="foes/", text=text, **hidden)
    [hurt] = [foe for foe in liminal.foes() if foe.name == "Moth 5"]
    liminal.gm.act("overrule", member=hurt.id, hp=1)
    others = liminal.players[0].get("screen/").text.split('id="others"')[1].split("</ul>")[0]
    words = " ".join(re.sub("<[^>]*>", " ", others).split())
    assert re.findall(r"Moth \S+ \w+", words) == ["Moth ×13 unhurt", "Moth 5 hurt"]
