"""The Italian and French catalogues are whole, sound and compiled."""

import re
from collections import Counter

import polib
import pytest
from django.conf import settings

from tests.languages.messages import Message, used_messages

PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%[sd%]?|\{\w*\}")
TAG = re.compile(r"</?\w+[^>]*>")


@pytest.fixture(scope="module")
def used():
    return used_messages()


@pytest.fixture(scope="module", params=[code for code, _ in settings.LANGUAGES[1:]])
def catalogue(request):
    return polib.pofile(settings.LOCALE_PATHS[0] / request.param / "LC_MESSAGES/django.po")


def forms(entry):
    return [text for _, text in sorted(entry.msgstr_plural.items())] or [entry.msgstr]


def by_message(entries):
    return {Message(each.msgctxt, each.msgid, each.msgid_plural): forms(each) for each in entries}


def test_every_message_is_translated(catalogue, used):
    translated = by_message(catalogue.translated_entries())
    assert {message: file for message, file in used.items() if message not in translated} == {}


def test_no_translation_is_left_over(catalogue, used):
    assert by_message(catalogue).keys() - used.keys() == set()


def test_a_translation_keeps_its_placeholders_and_markup(catalogue):
    for entry in catalogue:
        source = entry.msgid_plural or entry.msgid
        *singular, last = forms(entry)
        assert set(PLACEHOLDER.findall(last)) == set(PLACEHOLDER.findall(source)), source
        assert Counter(TAG.findall(last)) == Counter(TAG.findall(source)), source
        for text in singular:
            assert set(PLACEHOLDER.findall(text)) <= set(PLACEHOLDER.findall(entry.msgid + source))


def test_a_translation_cannot_end_an_attribute(catalogue):
    """Templates trust translations, and put some between double quotes."""
    for entry in catalogue:
        assert all(text.count('"') <= entry.msgid.count('"') for text in forms(entry)), entry.msgid


def test_the_compiled_catalogue_is_up_to_date(catalogue):
    compiled = polib.mofile(catalogue.fpath.with_suffix(".mo"))
    assert by_message(compiled) == by_message(catalogue)
