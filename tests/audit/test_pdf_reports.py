import io

import pytest
from PIL import Image

from audit.test_reading import SAID, A, B, tied
from sources.pdfs import pdf, typed
from trustladder.errors import InputError
from trustladder.inputs.cited.reading import read_report

FULL = (
    "The chain has grown fast in the north of the country and in its larger towns, "
    "and by the end of last year"
)


def links(*areas):
    each = (f"<</Subtype/Link/Rect[{area}]/A<</S/URI/URI({url})>>>>" for area, url in areas)
    return f"/Annots[{''.join(each)}]"


def calling(y, words, number):
    return f"BT /F 10 Tf 70 {y} Td ({words}) Tj /F 6 Tf 4 Ts ({number}) Tj 0 Ts ET"


def small(y, words):
    return typed(70, y, words).replace("/F 10", "/F 8")


def test_a_link_is_on_its_own_words():
    page = [
        (70, 700, "Acme has 40 shops \\(Kivora\\)."),
        (70, 670, "It pays 5% a year."),
        (70, 640, "It owes $9."),
    ]
    data = pdf(page, each_page=links(("163 697 191.5 710", A), ("101 667 117 680", B)))
    assert tied(data) == [(SAID, A), ("It pays 5% a year.", B), ("It owes $9.",)]


def test_a_sentence_and_an_address_go_on_over_lines_and_pages_without_headers_or_numbers():
    bodies = [
        [(70, 120, "Acme has 40 shops [1]."), (70, 90, FULL)],
        [(70, 700, "Lumo had 42 shops [2]."), (70, 670, "It owes $9 [3].")],
        [
            (70, 700, "References"),
            (70, 680, f"[1] One, {A}"),
            (70, 668, "and other pages"),
            (70, 656, "[2] Two, https://b.example/shops-in-"),
            (70, 644, "2025"),
            (70, 632, f"[3] {FULL[:72]}, https://c.example/reports/"),
            (70, 620, "2025/debt.pdf. Read in May."),
        ],
    ]
    pages = (
        [(70, 750, "Draft of 3 May 2026"), *body, (280, 50, f"Page {number} of 3")]
        for number, body in enumerate(bodies, 1)
    )
    assert tied(pdf(*pages)) == [
        (SAID, A),
        (f"{FULL} Lumo had 42 shops.", "https://b.example/shops-in-2025"),
        ("It owes $9.", "https://c.example/reports/2025/debt.pdf"),
    ]


def test_footnotes_cut_no_sentence_and_may_count_from_one_on_each_page():
    first = [calling(700, SAID, 1), calling(670, "It pays 5%.", 2), (70, 130, FULL)]
    first += [small(90, f"1 One, {A}"), small(80, "2 Ibid., p. 4.")]
    second = [calling(700, "it owed $9.", 1), small(80, f"1 {B}")]
    assert tied(pdf(first, second)) == [(SAID, A), ("It pays 5%.", A), (f"{FULL} it owed $9.", B)]


def test_a_table_keeps_its_columns_where_cells_wrap_or_are_empty():
    page = [(70, 700, "Plan"), (200, 700, "Old fee"), (330, 700, "Fee")]
    page += [(70, 680, "Pro for"), (70, 668, "Teams"), (200, 680, "$4"), (330, 680, "$5")]
    page += [(70, 648, "Max"), (330, 648, "$9"), (70, 610, f"Source: {A}")]
    assert tied(pdf(page)) == [("Plan: Pro for Teams; Old fee: $4; Fee: $5", A), ("Plan: Max; Fee: $9", A)]


def test_a_page_that_is_a_picture_is_named_and_a_scan_is_refused():
    picture = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
    [note] = read_report(pdf([(70, 700, SAID)], [picture]), "study.pdf").notes
    assert str(note).endswith("not audited: 2.")
    Image.new("L", (600, 800), 200).save(scan := io.BytesIO(), "PDF")
    with pytest.raises(InputError, match=r"study\.pdf is a scan"):
        read_report(scan.getvalue(), "study.pdf")


@pytest.mark.parametrize(
    ("limit", "value"), [("PDF_PAGES", "1"), ("PDF_MB", "0.0001"), ("FILE_MB", "0.0001")]
)
def test_the_limits_hold(monkeypatch, limit, value):
    monkeypatch.setenv(f"TRUSTLADDER_MAX_{limit}", value)
    with pytest.raises(InputError, match=rf"study\.pdf.*TRUSTLADDER_MAX_{limit}"):
        read_report(pdf([(70, 700, SAID)], [(70, 700, SAID)]), "study.pdf")
