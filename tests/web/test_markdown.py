"""Markdown is judged by what a CommonMark parser makes of it."""

from html import escape

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from combat.screens.markdown import from_html

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [*"\\`*_[]()<>#+-=|~&!:.\n a", "1.", "2)", "    ", "---", "&amp;", "<b>", "http://a.b"]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).filter(str.strip))
def test_any_text_reads_back_as_that_text(text):
    safe = escape(text)
    source = f"<h1>{safe}</h1><p>{safe}</p><ul><li><p>{safe}</p><p>{safe}</p></li></ul>"
    plain = escape(" ".join(text.split()))
    assert PARSER.render(from_html(source)) == (
        f"<h1>{plain}</h1>\n<p>{plain}</p>\n<ul>\n<li>{plain}<br />\n{plain}</li>\n</ul>\n"
    )


def test_structure_and_bold_are_kept():
    source = "<h2>Round 1</h2><ul><li><div><b> Ada </b>hits</div></li><li>Bo</li></ul><p>End</p>"
    assert from_html(source) == "## Round 1\n\n- **Ada** hits\n- Bo\n\nEnd\n"


def test_addresses_do_not_become_links_and_control_characters_go():
    text = from_html("<p>https://a.b www.a.b me@a.b \x1b\u202e!</p>")
    assert text == "https\\://a.b www\\.a.b me\\@a.b !\n"
