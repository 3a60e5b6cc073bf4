import pytest

from trustladder.text.layout import Layout


def sentence_around(word, text):
    return Layout(text).sentence_at(text.index(word)).of(text)


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("Một câu. Phí tại TP. Huế là HERE. Câu nữa.", "Phí tại TP. Huế là HERE."),
        ("It grew. U.S. Sales were HERE, said Mr. Ash. Next.", "U.S. Sales were HERE, said Mr. Ash."),
        (
            "Sales rose, compared with\nHERE a year earlier. Next.",
            "Sales rose, compared with\nHERE a year earlier.",
        ),
        ("Fees\nWithdrawal: HERE\nDeposit: free", "Withdrawal: HERE"),
        ("The fee for a with-\n\fdrawal is HERE. Next.", "The fee for a with-\n\fdrawal is HERE."),
    ],
)
def test_sentences(text, sentence):
    assert sentence_around("HERE", text) == sentence


def test_only_enclosing_headings_are_above_a_place():
    text = "# Wallets\n\n## Mây\n\n### Fees\n\nx.\n\n## Cau\n\n- Cards\n  - Fee: HERE"
    headings = Layout(text).headings_above(text.index("HERE"))
    assert [heading.of(text) for heading in headings] == ["- Cards", "Cau", "Wallets"]


@pytest.mark.parametrize(
    "text",
    [
        "| | 2024 | 2025 |\n|---|---|---|\n| Shops | 14 | 27 |",
        "\t2024\t2025\nShops\t14\t27",
        "         2024   2025\nShops      14     27",
    ],
)
def test_a_table_keeps_its_columns_however_it_is_set(text):
    header, row = Layout(text).table_at(text.index("27")).rows
    assert (header.header, row.header) == (True, False)
    assert [(top.of(text), cell.of(text)) for top, cell in zip(header.cells, row.cells, strict=True)] == [
        ("", "Shops"),
        ("2024", "14"),
        ("2025", "27"),
    ]


def test_pages_are_counted_only_in_a_text_that_has_them():
    assert Layout("one\ftwo\fthree").page_at(9) == 3
    assert Layout("one\ntwo").page_at(5) is None
