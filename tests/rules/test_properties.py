"""What must hold for every input. The examples are the same on each run."""

import json
import re
import sys
import unicodedata
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trustladder import verify

URL = "https://vimay.example/bieu-phi"
TODAY = date(2026, 6, 30)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)

# A sentence, how it writes its figure, and a place for a negation.
SENTENCES = [
    ("Ví Mây {no}thu phí rút {figure} cho mỗi giao dịch", "{}.{:03}đ", "không "),
    ("Ngân hàng {no}áp dụng lãi suất {figure} cho khoản vay mua nhà", "{},{}%", "chưa "),
    ("Chợ Gió {no}đạt doanh thu {figure} nhờ mảng giao hàng", "{},{} tỷ đồng", "không "),
    ("Brindle will {no}charge {figure} for the first office", "${},{:03}", "not "),
    ("The group has {no}reported a margin of {figure} in retail", "{}.{}%", "never "),
]
SURROUNDINGS = [
    "",
    "Giới thiệu\n",
    "Straße İstanbul ﬁnance 😀 ½ ™. ",
    "Tie\u0302\u0301ng Vie\u0323\u0302t\u200b. ",
]


@st.composite
def statements(draw):
    """A sentence, its figure, and the sentence negated."""
    sentence, shape, no = draw(st.sampled_from(SENTENCES))
    figure = shape.format(draw(st.integers(1, 999)), draw(st.integers(1, 99)))
    return sentence.format(no="", figure=figure), figure, sentence.format(no=no, figure=figure)


def without_diacritics(text):
    return (
        re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text)).replace("đ", "d").replace("Đ", "D")
    )


FORMS = [
    str.upper,
    str.lower,
    without_diacritics,
    lambda text: unicodedata.normalize("NFD", text),
    lambda text: text.replace(" ", "\u00a0"),
    lambda text: text.replace(" ", "  "),
    lambda text: text.replace(" ", "\r\n", 2),
    lambda text: text.replace("n", "n\u200b"),
    lambda text: text.replace("fi", "ﬁ"),
    lambda text: f"“{text}”",
    lambda text: f"**{text}**",
]
forms = st.lists(st.sampled_from(FORMS), max_size=3)


def reformat(text, changes):
    for change in changes:
        text = change(text)
    return text


def run(text, quote, value, kind="text", **about):
    fact = {"quote": quote, "value": value, "source_url": URL, **about}
    return verify([fact], sources=[{"url": URL, kind: text}], offline=True, as_of=TODAY)


def status(text, quote, value):
    return run(text, quote, value).to_dict()["facts"][0]["status"]


@seeded
@given(statements(), forms, forms)
def test_reformatting_never_changes_a_status(statement, of_source, of_quote):
    sentence, figure, negated = statement
    text, quote = reformat(sentence, of_source), reformat(sentence, of_quote)
    assert status(text, quote, figure) == "OK"
    assert status(text, quote, "123456789") == "VALUE_NOT_IN_QUOTE"
    assert status(text, reformat(negated, of_quote), figure) == "QUOTE_KHONG_KHOP"


@seeded
@given(statements(), forms, st.data())
def test_a_changed_digit_is_never_ok(statement, changes, data):
    sentence, figure, _ = statement
    at = data.draw(st.sampled_from([digit.start() for digit in re.finditer(r"\d", figure)]))
    digit = data.draw(st.sampled_from("123456789".replace(figure[at], "")))
    wrong = figure[:at] + digit + figure[at + 1 :]
    assert status(sentence, reformat(sentence.replace(figure, wrong), changes), wrong) == "QUOTE_KHONG_KHOP"
    assert status(sentence, reformat(sentence, changes), wrong) == "VALUE_NOT_IN_QUOTE"


@seeded
@given(statements(), forms, st.sampled_from(["", "... ", "… ", "[...] "]))
def test_a_dropped_negation_is_never_ok(statement, changes, gap):
    _, figure, negated = statement
    quote = re.sub("(không|chưa|not|never) ", gap, negated)
    assert status(negated, reformat(quote, changes), figure) == "QUOTE_KHONG_KHOP"


def letters_and_digits(text):
    return re.sub(r"[\W_]", "", without_diacritics(text).casefold())


@seeded
@given(statements(), forms, st.sampled_from(SURROUNDINGS), st.sampled_from(["text", "html"]), st.booleans())
def test_highlights_point_at_the_matched_words(statement, changes, before, kind, stitched):
    sentence, figure, _ = statement
    opening = "Our prices are listed below"
    text = f"{before}{opening}. Ask us anything. {reformat(sentence, changes)}. {before}"
    quote = f"{opening} ... {sentence}" if stitched else sentence
    result = run(text, quote, figure, kind)
    (snapshot,), verdict = result.snapshots.values(), result.facts[0].verdict

    def shown(spans):
        return letters_and_digits("".join(snapshot.text[span.start : span.end] for span in spans))

    assert shown(verdict.passages) == letters_and_digits(quote)
    assert shown(verdict.value_at) == letters_and_digits(figure)


POLICY = {
    "official": ["quanly.example"],
    "press": ["tinsang.example", "daywire.example"],
    "entities": {"Ví Mây": {"official": ["vimay.example"]}},
}
citations = st.tuples(
    st.sampled_from(["vimay", "quanly", "tinsang", "daywire", "blog"]),
    st.sampled_from(["1,2 triệu đồng", "1.200.000đ", "1.234.000đ", "1.190.000đ", "2 triệu đồng"]),
    st.sampled_from([None, 5, 30, 90, 600]),
)


@seeded
@given(st.lists(citations, min_size=2, max_size=6), st.data())
def test_the_order_of_facts_changes_no_grade(cited, data):
    facts, sources = [], []
    for name, (site, value, age) in zip("abcdef", cited, strict=False):
        url, quote = f"https://{site}.example/{name}", f"Ví Mây có hạn mức {value}"
        about = {"id": name, "entity": "Ví Mây", "field": "hạn mức"}
        facts.append({"value": value, "quote": quote, "source_url": url, **about})
        own_words = " ".join(name + letter for letter in "bcdfghklmnpqrstvx")
        published = age and str(TODAY - timedelta(age))
        sources.append({"url": url, "text": f"{quote}. {own_words}.", "published": published})

    def outcome(facts):
        result = verify(facts, sources=sources, policy=POLICY, offline=True, as_of=TODAY).to_dict()
        (finding,) = result["findings"]
        return (
            {fact["id"]: (fact["grade"], fact["flags"], fact["needs_review"]) for fact in result["facts"]},
            [finding[key] for key in ("grade", "cross_check", "resolved_by", "independent_sources")],
        )

    assert outcome(data.draw(st.permutations(facts))) == outcome(facts)


TOKENS = """
0 1 12 000 2026 31/02/2026 99/99 0000 1e999 ² ½ ٣ ① . , - – % $ đ k tr ( ) [ ] | ... / * ~~ #
tỷ triệu mươi rưỡi không từ đến quý tháng năm ngày Q5 hundred half million not per May to
<table> <tr> <td> </table> <del> <!-- <h1> <sup> &#0; &#xD800;
"""
PIECES = [*TOKENS.split(), "<td colspan=0 rowspan=99999>", "9" * 40, *" \n\f\0\u0301\u200b"]
noise = st.text(max_size=30) | st.builds(
    str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(PIECES), max_size=12)
)


@settings(seeded, max_examples=200)
@given(noise, noise, noise, noise, st.sampled_from(["text", "html"]))
def test_no_input_makes_verify_raise(around, quote, value, about, kind):
    subject = dict.fromkeys(("entity", "field", "period", "scope"), about)
    facts = [
        {"quote": f"Fee {quote} {value}", "value": f"{value} 1", "source_url": URL},
        {"quote": f"{quote} {value}", "value": value, "source_url": URL, **subject},
        {"quote": around, "value": quote, "source_url": f"https://{about}", **subject},
    ]
    sources = [{"url": URL, kind: f"{around} Fee {quote} {value} {around}"}]
    result = verify(facts, sources=sources, offline=True, as_of=TODAY).to_dict()
    assert len(json.loads(json.dumps(result, allow_nan=False))["facts"]) == len(facts)


def many_facts(n, value):
    quotes = [f"Ví Mây thu phí rút {value(i)}đ" for i in range(n)]
    about = {"entity": "Ví Mây", "field": "phí rút"}
    facts = [
        {"quote": quote, "value": f"{value(i)}đ", "source_url": f"https://site{i}.example/a", **about}
        for i, quote in enumerate(quotes)
    ]
    return verify(facts, {fact["source_url"]: fact["quote"] for fact in facts}, offline=True, as_of=TODAY)


def many_rows(n, price):
    text = "| Item | Price |\n" + "".join(f"| Item{i} | ${i + 1} |\n" for i in range(n))
    facts = [
        {"quote": f"Item{i} ${price(i)}", "value": f"${price(i)}", "source_url": URL}
        | {"entity": "Brindle", "field": f"Item{i}"}
        for i in range(n)
    ]
    return verify(facts, {URL: text}, offline=True, as_of=TODAY)


def listed(n):
    return ", ".join(f"{i + 1}.000đ" for i in range(n))


WORKLOADS = {
    "one word, nearly matched": lambda n: run("phí " * 2 * n, "phí " * n + "5đ", "5đ"),
    "a quote found everywhere": lambda n: run("Phí là 5đ. " * n, "Phí là 5đ", "5đ", period="2025"),
    "one clause many times": lambda n: run("the fee is $5 and " * n, "the fee is $5", "$5", field="fee"),
    "many ellipses": lambda n: run("The fee is $5. Ask us. " * n, "The fee is $5 ... " * n + "$6", "$6"),
    "many figures in a value": lambda n: run(listed(n), listed(n), listed(n)),
    "one figure many times": lambda n: run("not $5 " * n, "not $5 " * n, "$5 " * n, field="fee"),
    "groups of digits": lambda n: run("111 " * n, "111 " * n, "111"),
    "number words": lambda n: run("hai mươi " * n, "hai mươi " * n, "20"),
    "open brackets": lambda n: run("[(" * n + " Fee $5", "[(" * n + " Fee $5", "$5"),
    "nested markup": lambda n: run("<div><b>x " * n + "Fee $5", "Fee $5", "$5", "html"),
    "a wide table": lambda n: run("<table>" + ("<tr>" + "<td>$5" * n) * 2, "$5 $5", "$5", "html"),
    "many agreeing sources": lambda n: many_facts(n, lambda _: 3300),
    "many conflicting sources": lambda n: many_facts(n, lambda i: 3300 + i),
    "many facts on one page": lambda n: many_rows(n, lambda i: i + 1),
    "many misquotes of one page": lambda n: many_rows(n, lambda i: i + 7000),
}


def calls(work, size):
    count = 0

    def tally(*_):
        nonlocal count
        count += 1

    previous = sys.getprofile()
    sys.setprofile(tally)
    try:
        work(size)
    finally:
        sys.setprofile(previous)
    return count


@pytest.mark.parametrize("name", WORKLOADS)
def test_work_grows_in_step_with_the_input(name):
    """Five times the input takes five times the calls; a quadratic step would take 25 times."""
    work = WORKLOADS[name]
    work(2)  # what is loaded once is not counted
    assert calls(work, 200) < 8 * calls(work, 40)
