"""Markdown in what people type."""

import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from characters.templatetags.markdown import markdown, markdown_line, markdown_start


def words(html):
    return unescape(strip_tags(html)).strip()


def test_a_text_has_emphasis_breaks_lists_and_tables_but_no_outline():
    html = markdown("# Hall\n**a**\n~~b~~\n\n- c\n\n| d | e |\n|--:|---|\n| 1 | 2 |")
    for part in ('<p class="heading">Hall', "<strong>a</strong><br>", "<s>b", "<li>c", "<td>1"):
        assert part in html
    assert "<h1" not in html
    assert "style" not in html


@pytest.mark.parametrize("render", [markdown, markdown_line])
def test_only_web_and_mail_addresses_link_and_they_learn_nothing(render):
    html = render(
        "<img src=x> <script>a</script> [a](javascript:b) [c](/gm/) [d](data:text/html,e) "
        "![f](https://example.org/f.png) https://example.org/g <ada@example.org> notes.md"
    )
    assert set(re.findall(r"<(\w+)", html)) <= {"div", "p", "a"}
    safely = 'target="_blank" rel="noopener noreferrer nofollow"'
    assert re.findall(r"<a (.*?)>", html) == [
        f'href="{address}" {safely}'
        for address in (
            "https://example.org/f.png",
            "https://example.org/g",
            "mailto:ada@example.org",
        )
    ]


@pytest.mark.parametrize(
    "text",
    [
        *("2*3*4", "2*(3+1)*4", "2**3**4", "d6*10 or d4*2", "<b>", "snake_case_name", "#1", "# 1"),
        *("-2 HP", "- 2 HP", "+ 2", "1. go", "> 3", "---", "&amp;", r"¯\_(ツ)_/¯", r"C:\new\\x"),
        "[door]: locked",
    ],
)
def test_chat_loses_nothing(text):
    assert words(markdown_line(text)) == text


@pytest.mark.parametrize(
    "text",
    [">" * 50 + " end", "[" * 5000 + "end", "|a" * 900 + "\n" + "|-" * 900 + "\nend" * 900],
    ids=["depth", "brackets", "cells"],
)
def test_a_text_past_a_limit_is_shown_as_typed(text):
    assert words(markdown(text).replace("<br>", "\n")) == text


def test_fenced_lines_outlast_a_push():
    assert "a&#10;  b&#10;" in markdown("```\na\n  b\n```")


def test_the_start_of_a_text_closes_what_it_opens():
    html = markdown_start("**" + "long " * 6 + "end**", 20)
    assert "…</strong></p></div>" in html
    assert "*" not in html


def test_chat_is_set_apart_in_the_log_and_stays_as_typed_in_a_download(liminal):
    screen = liminal.players[0].act("say", text="so *very* [far](https://a.org)\n**GM** run")
    assert '<span class="said">so <em>very</em> <a href="https://a.org"' in screen
    assert "<br><strong>GM</strong> run</span>" in screen
    assert "<em>very</em>" in liminal.gm.get("recaps/log/").text
    typed = "so \\*very\\* \\[far\\](https\\://a.org)  \n  \\*\\*GM\\*\\* run"
    assert typed in liminal.gm.get("recaps/log/markdown/").text
