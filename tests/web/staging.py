"""What a screen's stage would play."""

import re
from html import unescape


def words(html):
    """As the eye reads it, without what only a screen reader gets."""
    html = re.sub(r'<span class="unseen">.*?</span>', "", html)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def reel(html):
    """The HTML of each beat in a screen."""
    beats = re.search(r'<template id="beats".*?</template>', html)[0]
    return re.split(r'(?=<div class="shot)', beats)[1:]


def beats(person):
    return [words(each) for each in reel(person.screen())]


def stamps(person):
    marks = (re.search(r'class="stamps">(.*?)</span>', each) for each in reel(person.screen()))
    return [words(each[1]) if each else "" for each in marks]
