"""The shortcuts change no output."""

from collections import UserDict, namedtuple
from datetime import date
from types import SimpleNamespace

import pytest
from django.template import Context, Template
from django.utils import translation
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy

from combat.drawing.shortcuts import add_shortcuts

SOURCE = """
{{ a }} {{ a.items }} {{ a.x }} {{ a.0 }} {{ a.x.upper }} {{ a.x|default:a }} {{ missing.x }}
{% if a.x and not a.y or a.x == 1 %}{% translate "Undo" %}{% elif a %}{{ _("Join") }}{% endif %}
{% with b=a.x %}{% for each in pair %}{{ b }}{{ forloop.counter }}{{ each }}{% endfor %}
{% endwith %}
{% autoescape off %}{{ a.x }}{% endautoescape %} {% translate "Undo" as word %}{{ word|upper }}
"""
VALUES = ["<'&\">", SafeString("<b>"), 1, 1.5, True, None, date(2000, 1, 2), gettext_lazy("Join")]
HOLDERS = [
    lambda x: x,
    lambda x: {"x": x, "items": 3},
    lambda x: UserDict(x=x, items=3),
    lambda x: SimpleNamespace(x=lambda: x),
    namedtuple("Row", "x"),
]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_template_renders_the_same_with_shortcuts(language):
    plain, quick = Template(SOURCE), Template(SOURCE)
    add_shortcuts(quick.nodelist)
    for values in ({"a": hold(x), "pair": (x, 2)} for x in VALUES for hold in HOLDERS):
        context = Context(values, use_l10n=False)
        context.language = language
        with translation.override(language):
            assert quick.render(context) == plain.render(Context(values, use_l10n=False))
