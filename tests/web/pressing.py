"""Presses a button of a rendered screen or panel, and sends what a browser would."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

from tests.tables import notice


@dataclass
class Form:
    action: str
    inputs: list = field(default_factory=list)


@dataclass
class Button:
    attributes: dict
    form: Form | None
    places: tuple
    text: str = ""


class Screen(HTMLParser):
    """What `person` sees now, or the panel whose HTML is given."""

    def __init__(self, person, html=None):
        super().__init__()
        self.person, self.html = person, person.screen() if html is None else html
        self.buttons, self._words = [], []
        self._form = self._button = self._row = None
        self.feed(self.html)
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if tag == "li":
            self._row = attributes.get("id")
        elif tag == "form":
            self._form = Form(attributes.get("hx-post", ""))
        elif tag == "button":
            self._button = Button(attributes, self._form, (self._row, attributes.get("id")))
            self.buttons.append(self._button)
        elif tag in ("input", "select") and self._form:
            self._form.inputs.append(attributes)

    def handle_endtag(self, tag):
        if tag in ("li", "form", "button"):
            setattr(self, {"li": "_row", "form": "_form", "button": "_button"}[tag], None)

    def handle_data(self, data):
        self._words.append(data)
        if self._button:
            self._button.text = " ".join(f"{self._button.text} {data}".split())

    def find(self, words, of=None):
        """The first button with these words, in the row of the combatant `of` if one is given."""
        for button in self.buttons:
            if words in button.text and (of is None or f"row-{of}" in button.places):
                return button
        raise AssertionError(f"No {words!r} among {[each.text for each in self.buttons]}")

    def offers(self, words):
        return any(words in button.text for button in self.buttons)

    def open(self, words, of=None):
        reply = self.person.client.get(self.find(words, of).attributes["data-panel"])
        assert reply.status_code == 200
        return Screen(self.person, reply.text)

    def press(self, words, of=None, *, refused=False, **entered):
        """Returns the screen that comes back, or the reason for an expected refusal."""
        button = self.find(words, of)
        assert "disabled" not in button.attributes
        reply = self.send(button, **entered)
        assert reply.status_code == (409 if refused else 200), notice(reply)
        return notice(reply) if refused else Screen(self.person, reply.text)

    def press_next(self):
        """The GM's primary button, whatever it says."""
        reply = self.send(next(each for each in self.buttons if "next" in each.places))
        assert reply.status_code == 200, notice(reply)
        return Screen(self.person, reply.text)

    def send(self, button, **entered):
        fields = _posted(button.form, entered)
        if "name" in button.attributes:
            fields.setdefault(button.attributes["name"], []).append(button.attributes["value"])
        (verb,) = fields.pop("_verb", [""])
        route = button.form.action.removeprefix(self.person.url)
        return self.person.send(verb, route=route, **fields)


def _posted(form, entered):
    untouched = {each["name"] for each in form.inputs if "data-changed-only" in each}
    fields = {}
    for each in form.inputs:
        ticks = each.get("type") in ("checkbox", "radio")
        if each["name"] not in untouched and (not ticks or "checked" in each):
            fields.setdefault(each["name"], []).append(each.get("value", ""))
    for name, given in entered.items():
        values = [str(value) for value in (given if isinstance(given, list) else [given])]
        controls = [each for each in form.inputs if each["name"] == name]
        assert controls, f"The form has no {name!r}"
        if all(each.get("type") in ("checkbox", "radio", "hidden") for each in controls):
            assert set(values) <= {each["value"] for each in controls}, f"{name}={values}"
        fields[name] = values
    return fields
