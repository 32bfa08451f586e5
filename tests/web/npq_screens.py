"""Presses the buttons of a screen or panel, and posts what a browser would post."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from django.utils.html import strip_tags


@dataclass
class Form:
    fields: dict = field(default_factory=dict)
    # Every field with the values it offers, or None if any can be typed.
    offered: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)

    def offer(self, name, value, chosen):
        self.offered.setdefault(name, []).append(value)
        if chosen:
            self.fields[name] = value


class Screen(HTMLParser):
    def __init__(self, person, html=None):
        super().__init__()
        self.person, self.forms, self.panels = person, [], []
        self._form = self._select = self._button = self._option = None
        self.html = html or person.screen()
        self.feed(self.html)

    @property
    def text(self):
        return words(strip_tags(self.html))

    @property
    def primary(self):
        return words(strip_tags(re.search(r'id="next".*?>(.*?)</button>', self.html, re.DOTALL)[1]))

    @property
    def verbs(self):
        return {form.fields.get("_verb") for form in self.forms}

    def open(self, label):
        """The panel behind the first button whose text starts so."""
        url = next(each["url"] for each in self.panels if words(each["text"]).startswith(label))
        reply = self.person.client.get(url)
        assert reply.status_code == 200
        return Screen(self.person, reply.text)

    def press(self, label, /, within="", **entered):
        """Fill in a form and press its button. `within` is a value of one of its fields."""
        form, button = next(
            (form, button)
            for form in self.forms
            for button in form.buttons
            if words(button["text"]).startswith(label)
            and (not within or within in form.fields.values())
        )
        for name, given in entered.items():
            values = given if isinstance(given, list) else [given]
            offered = form.offered[name]
            assert offered is None or {str(each) for each in values} <= set(offered), offered
        fields = form.fields | entered | button["posts"]
        return Screen(self.person, self.person.act(fields.pop("_verb"), **fields))

    def handle_starttag(self, tag, attributes):
        given, form = dict(attributes), self._form
        name, value = given.get("name"), given.get("value")
        if tag == "form":
            self._form = Form()
            self.forms.append(self._form)
        elif tag == "button":
            self._button = {"text": "", "posts": {name: value} if name else {}}
            if "data-panel" in given:
                self._button["url"] = given["data-panel"]
                self.panels.append(self._button)
            elif form:
                form.buttons.append(self._button)
        elif tag == "select":
            self._select = name
        elif form and tag == "option":
            self._option = given
        elif form and given.get("type") in ("radio", "checkbox"):
            form.offer(name, value, "checked" in given and "data-changed-only" not in given)
        elif form and tag == "input" and given.get("type") == "hidden":
            form.offer(name, value, chosen=True)
        elif form and tag == "input":
            form.offered[name] = None
            if "data-changed-only" not in given:
                form.fields[name] = value or ""

    def handle_data(self, text):
        if self._button:
            self._button["text"] += text
        if (option := self._option) is not None:
            chosen = "selected" in option or self._select not in self._form.fields
            self._form.offer(self._select, option.get("value", text.strip()), chosen)
            self._option = None

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        elif tag == "button":
            self._button = None


def words(text):
    return " ".join(text.split())


def named(group, name):
    return next(each for each in group.state.members.values() if each.name == name)


def begin(group, *order):
    """Start round 1. Those named act first, with full pools. The others buy one die."""
    group.gm.act("start")
    for place, name in enumerate(order):
        group.gm.act("overrule", member=named(group, name).id, initiative=30 - place)
    group.gm.act("roll_initiative")
