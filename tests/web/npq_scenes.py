"""An NPQ table, brought to the moment that a test is about."""


def named(group, name):
    return next(each for each in group.state.members.values() if each.name == name)


def begin(group, *order):
    """Start round 1. Those named act first, with full pools. The others buy one die."""
    group.gm.act("start")
    for place, name in enumerate(order):
        group.gm.act("overrule", member=named(group, name).id, initiative=30 - place)
    group.gm.act("roll_initiative")
