import pytest

from trustladder.rules.snapshot import Medium
from trustladder.sources.reading import read_source

URL = "https://shop.example/page"


def text_of(markup):
    return read_source(URL, markup, medium=Medium.HTML).text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (
            "<h1>Fees<br>2026</h1><p>One\n two</p><p>Three<br>four</p>",
            "# Fees 2026\n\nOne two\n\nThree\nfour",
        ),
        ("<ol start=3><li>Plan</li><li><p>Pay</p></li></ol><ul><li>Go</ul>", "3. Plan\n4. Pay\n\n- Go"),
        ("<dl><dt>Fee</dt><dd>$2</dd><dt>Cap</dt><dd>$9</dd></dl>", "- Fee: $2\n- Cap: $9"),
        ("<p><del>$59</del> $49 <span class='oldPrice'>$69</span></p>", "~~$59~~ $49 ~~$69~~"),
        ("<style>.x{text-decoration:line-through}</style><b class=x>$5</b>", "~~$5~~"),
        ("<p>10,000<sup>2</sup> calls, 50 m<sup>2</sup>, 1<sup>st</sup></p>", "10,000[^2] calls, 50 m², 1st"),
        (
            "<p><sup>$</sup>19<sup>99</sup> or 19<sup>99</sup> € or 5<sup>đ</sup></p>",
            "$19.99 or 19.99 € or 5đ",
        ),
        ("<p>$19<sup><a href='#n'>12</a></sup></p>", "$19[^12]"),
        ("<p><span>148</span><span>212</span></p>", "148  212"),
        ("<p><b>1</b>2.000đ <span class=drop>T</span>he <b>Quill</b>stack</p>", "12.000đ The Quillstack"),
        ("<p><a>Home</a><a>prices</a></p>", "Home prices"),
        ("<html><body><p>Before</p></body></html><p>After</p>", "Before\n\nAfter"),
        ("<div>" * 1000 + "Deep down", "Deep down"),
        ("<table><tr><td><h1>News</h1></td><td>Menu</td></tr></table>", "# News\n\nMenu"),
        (
            "<table><caption>In millions</caption><tr><th rowspan=2>Item<th colspan=2>Year<tr>"
            "<th>2024<th>2025<tr><td>A|B<td><td><p>27</p></table>",
            "In millions\n| Item | Year | ⇠ |\n| ⇡ | 2024 | 2025 |\n| --- | --- | --- |\n| A¦B |  | 27 |",
        ),
        (
            "<div role=table><div role=row><i role=columnheader>Plan</i><i role=columnheader>Price</i></div>"
            "<div role=row><i role=cell>Team</i><i role=cell>$12</i></div></div>",
            "| Plan | Price |\n| --- | --- |\n| Team | $12 |",
        ),
    ],
    ids=lambda value: value[:30],
)
def test_structure_is_kept(markup, text):
    assert text_of(markup) == text


@pytest.mark.parametrize(
    ("markup", "is_seen"),
    [
        ("<script>SECRET</script><!-- SECRET --><template>SECRET</template>", False),
        ("<p hidden>SECRET</p><p style='DISPLAY: none'>SECRET</p><p style='font-size:0'>SECRET</p>", False),
        ("<style>.a, #b {display:none}</style><p class=a>SECRET</p><p id=b>SECRET</p>", False),
        ("<div role=tabpanel><p hidden>SECRET</p></div>", False),
        ("<style>@media print{.a{display:none}}</style><p class=a>SECRET</p>", True),
        ("<style>.a{display:none} .a.open{display:block}</style><p class=a>SECRET</p>", True),
        ("<p class='hidden md:block'>SECRET</p>", True),
        ("<div role=tabpanel hidden>SECRET</div>", True),
        ("<div class=accordion-body style='display:none'>SECRET</div>", True),
        ("<details><summary>More</summary>SECRET</details>", True),
    ],
)
def test_hidden_text_is_left_out_and_collapsed_text_is_not(markup, is_seen):
    text = text_of(f"<p>The fee is $2.</p>{markup}")
    assert "The fee is $2." in text
    assert ("SECRET" in text) == is_seen


@pytest.mark.parametrize(
    ("body", "content_type", "text"),
    [
        ("<p>Phí rút</p>".encode(), "text/html; charset=iso-8859-1", "Phí rút"),
        ("<p>Phí rút</p>".encode("utf-16"), None, "Phí rút"),
        ("<meta charset=windows-1258><p>Phí tiê\u0300n</p>".encode("cp1258"), None, "Phí tiền"),
        ("<p>Phí tiê\u0300n</p>".encode("cp1258"), None, "Phí tiền"),
        ("<p>34,90 €</p>".encode("cp1252"), None, "34,90 €"),
        ("<p>Цена</p>".encode("cp1251"), "text/html; charset=windows-1251", "Цена"),
    ],
)
def test_the_real_encoding_is_used(body, content_type, text):
    assert read_source(URL, body, content_type=content_type).text == text


def test_a_pile_of_accents_is_dropped():
    assert read_source(URL, "<p>The fee" + "\u0301\u0323" * 100_000 + " is $2.").text == "The fee is $2."


def test_the_limit_on_nesting_can_be_lowered(monkeypatch):
    monkeypatch.setenv("TRUSTLADDER_MAX_PAGE_DEPTH", "50")
    assert read_source(URL, "<div>" * 48 + "Deep down").text == "Deep down"
    assert read_source(URL, "<div>" * 49 + "Deep down").problem.key == "sources.too_deep"


def test_a_page_nested_past_the_limit_is_unreadable_not_cut_short():
    assert read_source(URL, "<p>Start</p>" + "<div>" * 5000 + "End").problem.key == "sources.too_deep"
