import pytest
from hypothesis import given
from hypothesis import strategies as some
from lxml import html

from trustladder.text.span import Span
from trustladder.ui import passage
from trustladder.ui.markup import link, tag
from trustladder.ui.passage import Mark

PRICES = (
    "# Fees\n\n## Cards\n\nUnit: USD\n| Plan | Price | ⇠ |\n| --- | --- | --- |\n"
    + "".join(f"| Plan {number} | {number} | a month |\n" for number in range(100, 200))
    + "| Pro | ~~$59~~ $49[^2] | a month |\n| ⇡ | $490 | a year |\n\n- No set-up fee"
)


def parsed(markup):
    return html.fromstring(tag("div", markup))


def texts(tree, path):
    return [element.text_content() for element in tree.xpath(path)]


def where(words, text):
    return Span(text.index(words), text.index(words) + len(words))


def test_a_snapshot_shows_none_of_its_marks():
    page = parsed(passage.whole(PRICES))
    assert not set("#|~^⇠⇡") & set(page.text_content())
    assert "---" not in page.text_content()
    assert texts(page, "//s") == ["$59"]
    assert texts(page, "//sup") == ["2"]
    assert texts(page, "//th[@colspan=2]") == ["Price"]
    assert texts(page, "//td[@rowspan=2]") == ["Pro"]


def test_a_row_far_down_a_table_keeps_its_headings_unit_and_header():
    price = where("$49", PRICES)
    page = parsed(passage.excerpt(PRICES, [price], [Mark(price, "value")]))
    assert texts(page, "//p[@class='tl-trail']") == ["Fees › Cards"]
    assert texts(page, "//caption") == ["Unit: USD"]
    assert texts(page, "//th") == ["Plan", "Price"]
    assert texts(page, "//td/mark") == ["$49"]
    assert "Plan 100" not in page.text_content()


def test_a_strike_that_began_before_the_excerpt_still_shows():
    text = f"~~{'old ' * 200}$59~~ $49"
    page = parsed(passage.excerpt(text, [where("$49", text)], []))
    assert texts(page, "//s")[0].endswith("old $59")


@pytest.mark.parametrize("context", range(1, 12))
def test_an_excerpt_never_cuts_a_number(context):
    text = "was 12.000đ now 15.000đ only"
    shown = parsed(passage.excerpt(text, [where("now", text)], [], context)).text_content()
    assert set(shown.split()) <= {*text.split(), "…"}


@given(
    some.lists(some.sampled_from(["<img src=x>", "&lt;", "|", "| --- |", "\n", "\f", "~~", "# ", "⇡", " "]))
)
def test_no_text_becomes_an_element_of_its_own_choosing(pieces):
    text = "".join(pieces)
    middle = Span(len(text) // 3, len(text) // 2)
    marks = [Mark(middle, "quote")]
    assert "<img" not in passage.whole(text, marks) + passage.excerpt(text, [middle], marks, 5)


@pytest.mark.parametrize(
    "url", ["javascript:alert(1)", "data:text/html,x", "file:///etc/hosts", "//a.example"]
)
def test_only_web_addresses_become_links(url):
    assert not parsed(link(url)).xpath("//a")
    assert parsed(link('https://a.example/"x')).xpath("//a/@href") == ['https://a.example/"x']


def test_words_that_stand_far_from_the_passage_are_shown_once():
    rows = "".join(f"| Row {number} of the statement | {number} |\n" for number in range(100, 160))
    text = f"| Item | Last year |\n|---|---|\n| Revenue | 90 |\n{rows}| Costs | 70 |\n"
    also = [where("Revenue", text), where("Last year", text)]
    costs = [where("Costs", text)]
    assert "Revenue" not in passage.excerpt(text, costs, [])
    assert "Revenue" in passage.excerpt(text, costs, [], also=also)
    assert passage.excerpt(text, costs, [], also=also[1:]) == passage.excerpt(text, costs, [])


def test_a_title_over_some_columns_does_not_push_the_headers_aside():
    text = "| In millions | ⇠ | |\n| | 2026 | 2025 |\n| --- | --- | --- |\n| Sales | 12 | 10 |"
    assert 'colspan="2" rowspan="2"' not in passage.whole(text)
