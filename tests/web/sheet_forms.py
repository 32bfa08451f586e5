"""A campaign with a seated character, and forms filled in as a browser would."""

from contextlib import contextmanager
from html.parser import HTMLParser

from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from characters.models import Campaign
from characters.services.signals import sheet_edited, table_changed
from characters.untranslated import UntranslatedError

ARMED = {
    "liminal": {
        "hp": 6,
        "attacks": [{"name": "Pistol", "dice": "d6"}],
        "items": [{"name": "Rope"}, {"name": "Torch"}, {"name": "Map"}],
    },
    "npq": {
        "skills": [{"name": "Swords", "score": 3}],
        "weapons": [{"name": "Sword", "damage": "d8", "skill": "Swords"}],
        "items": [{"name": "Rope"}, {"name": "Torch"}, {"name": "Map"}],
    },
}


class Party:
    """A GM and a player, a character in the party, a free one and a creature."""

    def __init__(self, rules="liminal", mark="Ours", user=None, **flags):
        self.user = user or User.objects.create(username=f"{mark} GM", is_staff=True, **flags)
        self.campaign = Campaign.objects.create(owner=self.user, name=f"{mark} saga", rules=rules)
        self.campaign.gms.add(self.user)
        self.seat = self.campaign.seats.create(name=f"{mark} player")
        self.hero = self.add(f"{mark} hero", is_character=True, seat=self.seat, in_party=True)
        self.spare = self.add(f"{mark} spare", is_character=True)
        self.foe = self.add(f"{mark} foe")
        table_changed.send(Campaign, campaign=self.campaign)
        self.gm, self.player = Client(), browser_at(self.seat)
        self.gm.force_login(self.user)
        self.gm_url, self.player_url = (
            self.campaign.get_absolute_url(),
            self.seat.get_absolute_url(),
        )

    def add(self, name, **fields):
        record = ARMED[self.campaign.rules]
        return self.campaign.sheet_kit.block.from_record(self.campaign, record, name=name, **fields)


def browser_at(seat):
    client = Client()
    client.cookies[f"seat-{seat.key}"] = seat.secret
    return client


def admin_url(block, page="change"):
    game = block.campaign.sheet_kit
    model = game.character if block.is_character else game.creature
    args = [] if page in ("changelist", "add") else [block.pk]
    return reverse(f"admin:characters_{model._meta.model_name}_{page}", args=args)


def stored(block):
    return type(block)._base_manager.get(pk=block.pk)


def names(rows):
    return [row.name for row in rows.all()]


@contextmanager
def hearing_edits(refusal=None):
    """The records announced to the table, which may refuse them."""
    heard = []

    def hear(block, by, **_):
        if refusal:
            raise UntranslatedError(refusal)
        heard.append((by, stored(block).record()))

    sheet_edited.connect(hear)
    try:
        yield heard
    finally:
        sheet_edited.disconnect(hear)


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.open, self.inert = {}, None, False

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, kind = attrs.get("name"), attrs.get("type")
        self.inert |= tag == "template"
        if self.inert or name in ("action", "_selected_action", "language") or kind == "submit":
            return
        if tag == "input" and name and kind not in ("checkbox", "radio"):
            self.values[name] = attrs.get("value") or ""
        elif tag == "input" and "checked" in attrs:
            self.values[name] = attrs.get("value", "on")
        elif tag in ("textarea", "select") and name:
            self.values[name], self.open = "", (tag, name)
        elif tag == "option" and self.open and "selected" in attrs:
            self.values[self.open[1]] = attrs["value"]

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        self.inert &= tag != "template"
        if tag in ("textarea", "select"):
            self.open = None


def fields_of(response):
    """What a browser would post from this page if nothing were touched."""
    assert response.status_code == 200
    parser = _Fields()
    parser.feed(response.text)
    return {name: value.replace("\n", "\r\n") for name, value in parser.values.items()}


class OpenForm:
    def __init__(self, client, url):
        self.client, self.url = client, url
        self.fields = fields_of(client.get(url))

    def save(self, **typed):
        """`items__0__name` stands for the field `items-0-name`."""
        typed = {name.replace("__", "-"): value for name, value in typed.items()}
        reply = self.client.post(self.url, {**self.fields, **typed, "_save": "1"})
        if reply.status_code == 200:
            self.fields = fields_of(reply)
        return reply

    def add(self, part, **typed):
        """Save with one more row in this list."""
        place = int(self.fields[f"{part}-TOTAL_FORMS"])
        row = {f"{part}-{place}-{name}": value for name, value in typed.items()}
        return self.save(**row, **{f"{part}-TOTAL_FORMS": place + 1})


def editor_of(person, block=None):
    """The sheet page's form, of a player's own character unless another is given."""
    return OpenForm(person.client, f"{person.url}sheets/{(block or person.character).key}/edit/")
