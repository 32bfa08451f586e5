"""Handouts, made and shown as the GM's page does it."""

from tests.web.maps import picture, upload


def make(group, title="Letter", text="Dear reader", **fields):
    if fields.get("picture") is True:
        fields["picture"] = upload(picture())
    group.gm.act("", route="handouts/add/", title=title, text=text, **fields)
    return group.campaign.handouts.last()


def change(group, handout, name, **fields):
    return group.gm.act("", route=f"handouts/{handout.key}/{name}/", **fields)


def show(group, handout, *players, **fields):
    return change(group, handout, "show", to=[each.visitor.key for each in players], **fields)


def has(person, handout):
    status = person.get(f"handouts/{handout.key}/").status_code
    assert (handout.key in person.get("handouts/").text) == (status == 200)
    return status == 200
