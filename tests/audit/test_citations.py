"""Citations that are easy to misread, each beside its honest twin."""

import pytest

from audit.test_reading import LIST, SAID, A, B, tied

NEWS = "https://retailweekly.example/2026/lumo"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Lumo has 42 shops [Retail Weekly]({}).", "Lumo has 42 shops."),
        ("Lumo has 42 shops [Kivora]({}).", "Lumo has 42 shops."),
        ("Lumo charges $5 [Kivora]({}), and Acme $7.", "Lumo charges $5, and Acme $7."),
        ("Lumo opened 42 shops in 2025 [Kivora]({}).", "Lumo opened 42 shops in 2025."),
        ("Lumo has 42 shops in Hanoi [Lumo grows - Kivora]({}).", "Lumo has 42 shops in Hanoi."),
        ("Lumo has 42 shops, according to [Retail Weekly]({}).", "Lumo has 42 shops."),
        ("Lumo has 42 shops — [Retail Weekly]({})", "Lumo has 42 shops"),
        ("Lumo has 42 shops [Retail Weekly]({0}), [Kivora]({0}).", "Lumo has 42 shops."),
        ("Lumo has 42 shops. [Retail Weekly]({}) They are small.", "Lumo has 42 shops."),
        ("Ví Y có 42 cửa hàng [Báo Đầu tư]({}).", "Ví Y có 42 cửa hàng."),
        ("Ví Y thu phí 2.000đ [VnExpress]({}).", "Ví Y thu phí 2.000đ."),
        ("Ví Y có 42 cửa hàng, theo [Tạp chí Bán lẻ]({}).", "Ví Y có 42 cửa hàng."),
    ],
)
def test_a_label_that_only_names_the_source_is_no_part_of_the_claim(text, said):
    assert tied(text.format(NEWS)) == [(said, NEWS)]


@pytest.mark.parametrize(
    "text",
    [
        "Lumo has [42 shops]({}).",
        "Lumo has 42 [new shops]({}).",
        "Lumo sold 5 million [Galaxy]({}).",
        "In 2024 Acme acquired [Retail Weekly]({}).",
        "Acme paid $5 million for [Retail Weekly]({}).",
        "Acme paid $5 million to buy [Bolt Labs]({}).",
        "In all 3 funds backed [Bolt Labs]({}).",
        "Acme owns [Retail Weekly]({}).",
        "[Retail Weekly]({}) has 42 reporters.",
        "Lumo has 42 shops and [Retail Weekly]({}) has none.",
        "Năm 2024 Ví Y mua lại [Báo Đầu tư]({}).",
        "Ví Y chi 5 tỷ đồng mua [Bolt]({}).",
    ],
)
def test_a_link_on_the_claims_own_words_keeps_them(text):
    assert tied(text.format(NEWS)) == [(text.replace("]({})", "").replace("[", ""), NEWS)]


@pytest.mark.parametrize("marks", [" [ID:1][ID:2]", " (ID: 1, 2)", " ##1$$ ##2$$", " [ID: 1, ID: 2]"])
def test_the_markers_of_retrieval_tools(marks):
    assert tied(f"{SAID[:-1]}{marks}.{LIST}") == [(SAID, A, B)]


@pytest.mark.parametrize("mark", ["[ID:0]", "(ID: 0)", "##0$$"])
def test_such_markers_count_from_zero_and_are_lost_without_a_list(mark):
    assert tied(f"Acme has 40 shops {mark}.\n\nSources:\n{mark} One {A}") == [(SAID, A)]
    assert tied(f"Acme has 40 shops {mark}.") == [(SAID, "0")]


@pytest.mark.parametrize(
    "again",
    [" (Ibid.).", " (ibid., p. 4).", ". Ibid.", " [Sđd, tr. 5].", " (Nguồn: như trên)."],
)
def test_ibid_repeats_the_citation_before_it(again):
    text = f"It owes $9 [2]. Acme has 40 shops [1].\n\nIt pays 5%{again}{LIST}"
    assert tied(text)[1:] == [(SAID, A), ("It pays 5%.", A)]


@pytest.mark.parametrize(
    ("note", "cites"), [("Ibid., p. 4.", B), ("Như trên.", B), ("Lê, sđd, tr. 5.", A), ("Kim, op. cit.", "3")]
)
def test_a_note_may_repeat_an_earlier_note(note, cites):
    notes = f"[^1]: Lê, Bán lẻ, {A}\n[^2]: {B}\n[^3]: {note}"
    assert tied(f"It owes $9[^1]. It pays 5%[^2]. Acme has 40 shops[^3].\n\n{notes}")[2] == (SAID, cites)


def test_ibid_in_a_table_in_prose_and_with_nothing_before_it():
    table = f"|Gói|Phí|Nguồn|\n|-|-|-|\n|Pro|$5|{A}|\n|Max|$9|Như trên|"
    assert tied(table)[1] == ("Gói: Max; Phí: $9", A)
    assert tied("Phí như trên là 5%.") == [("Phí như trên là 5%.",)]
    assert tied("Acme has 40 shops (Ibid.).") == [(SAID, "Ibid.")]
