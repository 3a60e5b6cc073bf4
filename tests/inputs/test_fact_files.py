import csv
import io
import json
import sys
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trustladder.errors import InputError
from trustladder.inputs import files
from trustladder.inputs.facts import mapped_facts, read_facts
from trustladder.inputs.formats import read_table
from trustladder.inputs.mapping import guess_mapping
from trustladder.rules.fact import GroundedFact

HEADER = ["entity", "value", "source_url", "quote"]
ROWS = [
    ["Ví Y", "2.000đ", "https://y.example/phi", "Phí rút tiền về ngân hàng: 2.000đ/giao dịch"],
    ["Hạc Pay", "1,5 tỷ", "https://bao.example/a?b=1", 'Doanh thu "đạt" 1,5 tỷ;\nlãi tăng'],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
FACTS = [GroundedFact(**record, id=str(number)) for number, record in enumerate(RECORDS, 1)]
JSON = json.dumps(RECORDS, ensure_ascii=False, indent=1)
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


def delimited(rows=(HEADER, *ROWS), separator=",", **options):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, **options).writerows(rows)
    return file.getvalue()


def windows_1258(text):
    """This code page has the letters â, ê, ô, ă, ơ and ư, and writes most tones after them."""
    letters = []
    for letter in text:
        parts = unicodedata.normalize("NFD", letter)
        tone = "".join(part for part in parts if part in "\u0300\u0301\u0303\u0309\u0323")
        letters.append(unicodedata.normalize("NFC", parts.replace(tone, "")) + tone)
    return "".join(letters).encode("cp1258")


SAME_FACTS = {
    "clean.csv": delimited(),
    "semicolons.csv": delimited(separator=";"),
    "tabs.tsv": delimited(separator="\t"),
    "pipes.txt": delimited(separator="|"),
    "declared.csv": "sep=^\r\n" + delimited(separator="^"),
    "all-quoted.csv": delimited(quoting=csv.QUOTE_ALL),
    "old-mac.csv": delimited(lineterminator="\n").replace("\n", "\r"),
    "no-last-line-end.csv": delimited().rstrip(),
    "titles.csv": delimited(
        [["Khảo sát ví, 2026"], ["Đối thủ", "tất cả", "Kỳ", "2026"], [], HEADER, *ROWS], ";"
    ),
    "empty-rows.csv": delimited([HEADER, [], ROWS[0], [""] * 4, ROWS[1], []]),
    "empty-columns.csv": delimited([["", *row, ""] for row in (HEADER, *ROWS)]),
    "trailing-separators.csv": delimited([HEADER, *([*row, ""] for row in ROWS)]),
    "joined.csv": delimited([HEADER, ROWS[0]]) + "\ufeff" + delimited([HEADER, ROWS[1]]),
    "vietnamese.csv": delimited([["Đối thủ", "GIÁ TRỊ", "Nguồn", "Trích dẫn"], *ROWS]),
    "unaccented.csv": delimited([["doi_thu", "gia tri", "link", "trich dan (nguyen van)"], *ROWS]),
    "english.csv": delimited([[" Competitor ", "Value", "Source URL", "QUOTE"], *ROWS]),
    "bom.csv": delimited().encode("utf-8-sig"),
    "unicode-text.txt": delimited(separator="\t").encode("utf-16"),
    "no-bom.csv": delimited().encode("utf-16-be"),
    "utf-32.csv": delimited().encode("utf-32"),
    "windows.csv": windows_1258(delimited()),
    "list.json": JSON,
    "powershell.json": JSON.encode("utf-16"),
    "wrapped.json": json.dumps({"model": "m", "sources": [{"url": "x"}], "Facts": RECORDS}),
    "results.json": json.dumps({"count": 2, "results": RECORDS}),
    "answer.md": f"Here you are:\n\n```text\nnot this\n```\n\n```json\n{JSON}\n```\nAnything else?",
    "fenced.csv": f"Kết quả, như đã hẹn:\n```csv\n{delimited()}```\nCần gì thêm không?",
    "lines.jsonl": LINES.replace("\n", "\r\n\r\n"),
    "lines.json": LINES,
    "two-agents.jsonl": LINES.replace("source_url", "url", 1),
    "-": JSON,
}


def read(content, name="facts.csv"):
    return read_facts(content.encode() if isinstance(content, str) else content, name)


@pytest.mark.parametrize("name", SAME_FACTS)
def test_every_way_of_saving_gives_the_same_facts(name):
    assert read(SAME_FACTS[name], name) == FACTS


@pytest.mark.parametrize("name", SAME_FACTS)
def test_the_guessed_mapping_gives_the_same_facts(name):
    content = SAME_FACTS[name]
    [part] = read_table(content.encode() if isinstance(content, str) else content, name).parts
    assert mapped_facts([(part, guess_mapping(part))]) == FACTS


def test_western_windows_text_is_not_taken_for_vietnamese():
    quote = "São Paulo and Forlì pay €5 – “ações”"
    assert read(f"value,url,quote\n5,a.example,{quote}\n".encode("cp1252"))[0].quote == quote


def test_a_fence_inside_a_cell_is_text():
    quote = 'Send this:\n```json\n{"value": 1}\n```\nand wait'
    assert read(delimited([HEADER, ["Y", "1", "a.example", quote]]))[0].quote == quote


def test_a_year_that_became_a_decimal():
    assert read("value,url,quote,period\n5,a.example,q,2025.0\n")[0].period == "2025"


def test_a_markdown_table():
    [fact] = read("| Value | URL | Quote |\n|---|:--|---|\n| 5% | a.example | It is 5%, net |\n", "facts.md")
    assert fact == GroundedFact("5%", "a.example", "It is 5%, net", "1")


def test_unquoted_tab_separated_text_keeps_its_quotation_marks():
    assert read('value\turl\tquote\n5\ta.example\t"Five" is the fee\n')[0].quote == '"Five" is the fee'


def test_formulas_that_only_dress_up_text():
    [fact] = read(delimited([HEADER, ["Y", '="1.500"', '=HYPERLINK("https://a.example/x";"Báo")', "=1+1"]]))
    assert (fact.value, fact.source_url, fact.quote) == ("1.500", "https://a.example/x", "=1+1")


def test_rows_with_no_quote_or_url_are_still_facts():
    facts = read("value,url,quote\n5,,\n6,a.example\n,,only a quote\n")
    assert [(fact.value, fact.source_url, fact.quote) for fact in facts] == [
        ("5", "", ""),
        ("6", "a.example", ""),
        ("", "", "only a quote"),
    ]


def test_the_likelier_header_wins_and_other_columns_are_kept():
    [fact] = read("Nguồn,Link,Giá trị,Link (cũ),Trích dẫn,Ghi chú,Ghi chú,\nBáo,a.example,5,,q,x,y,z\n")
    assert fact.source_url == "a.example"
    assert fact.extra == {"Nguồn": "Báo", "Ghi chú": "x", "Ghi chú (7)": "y", "(8)": "z"}


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("2000", "2000"),
        ("2.50", "2.50"),
        ("1.375", "1.3750"),
        ("-12.500", "-12.5000"),
        ("0.375", "0.375"),
        ('"1.375"', "1.375"),
        ("1.2e6", "1200000"),
        ("12345678901234567890.12", "12345678901234567890.12"),
        ("1e999999999", "1E+999999999"),
        ('["1.375"]', "1.375"),
        ("[]", ""),
        ("0", "0"),
        ("NaN", ""),
        ("null", ""),
    ],
)
def test_json_numbers_keep_their_digits_and_cannot_be_read_as_thousands(typed, value):
    assert read(f'{{"value": {typed}, "url": "", "quote": ""}}')[0].value == value


def test_what_a_database_refuses_is_left_out():
    [fact] = read(
        r'{"value": "\u001b[32m5\u0000", "url": "", "quote": "a\ud83d b 😀",'
        r' "n\udc00": {"k\u0000": ["\ud800x", 1.5]}}'
    )
    assert (fact.value, fact.quote, fact.extra) == ("5", "a b 😀", {"n": {"k": ["x", 1.5]}})


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "holds no facts"),
        ("value,url,quote\n", "holds no facts"),
        ('{"facts": []}', "holds no facts"),
        ("value,url,note\n1,a,b\n", "no column was found for quote. Its columns are: value, url, note"),
        ("value,url,quote,value\n1,a,b,2\n", "“value” and “value (4)” mean the same"),
        ("value,url,link,quote\n1,a,b,c\n", "“url” and “link” mean the same"),
        ("id,value,url,quote\n7,1,a,b\n\n7,2,a,b\n", "row 4: the id “7” is already used by row 2"),
        ("value,url,quote\n1,5 tỷ,a,b\n", "row 2: the row has 4 cells but the header has 3"),
        ("url,quote,value,note\na,b,2,\na,b,1,5 tỷ,\n", "row 3: the row has 5 cells"),
        ('value,url,quote\n1,a,"open\n2,a,"b"\n', "row 2: a cell goes on after"),
        ('value,url,quote\n1,a,b\n2,a,"cut', "row 3: a quotation mark is never closed"),
        ("value,url,quote\n1,a,b\n2,https://a.ex", "line 3: the file ends in the middle"),
        ("1,https://a.example,b\nvalue,url,quote\n2,a,b\n", "row 1: this looks like data"),
        ("value,url,quote\n1,a,tiền về".encode()[:-1], "line 2: the file ends in the middle"),
        ("value,url,quote\n1,a,b".encode("utf-16")[:-1], "line 2: the file ends in the middle"),
        ("value,url,quote\n1,a,tiền\n".encode() + b"2,a,caf\xe9 au lait\n", "line 3: the text is damaged"),
        ("value,url,quote\n1,a,Комиссия за вывод\n".encode("cp1251"), "the encoding is not"),
        ("value,url,quote\n1,a,Phí rút tiền của mỗi lần là\n".encode("cp1252", "replace"), "“ti?n”"),
        (b"%PDF-1.7 ...", "not a text file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old Office file"),
        (LINES + "{'value': 1}\n", "line 3: this is not valid JSON at “'value': 1}”"),
        ('[{"value": 1},\n]', "line 1: JSON allows no comma"),
        (LINES + '\n"just text"\n', "row 4: expected an object"),
        (f"```json\n{LINES}", "the file ends in the middle"),
        ('{"value": 1, "value": 2}', "two different values for the key “value”"),
        ('[{"value": 1, "url": ["a", "b"], "quote": ""}]', "row 1: “url” holds a list"),
        ('{"value": 1, "url": "", "quote": "", "x": ' + "[" * 40 + "]" * 40 + "}", "nested more than"),
        ("[" * 100_000, "nested more than"),
        ('{"value": ' + "9" * 5000 + "}", "number is too long"),
    ],
    ids=lambda parameter: str(parameter)[:30],
)
def test_a_file_that_cannot_be_read_whole_is_refused(refused, content, words):
    said = refused(read, content)
    assert said.startswith("facts.csv")
    assert words in said


def test_json_cut_anywhere_is_refused(refused):
    for length in range(len(JSON)):
        refused(read, JSON[:length], "facts.json")


def test_unknown_headers_can_be_previewed_and_mapped(refused):
    table = read_table(
        delimited([["My study"], ["Who", "How much", "Where", "Quote"], *ROWS], ";").encode(), "f"
    )
    assert table.headers == ("Who", "How much", "Where", "Quote")
    assert str(table.notes[0]) == "f, row 1 was read as a title: My study"
    [part] = table.parts
    assert guess_mapping(part) == {"quote": "Quote", "source_url": "Where"}
    mapping = dict(zip(HEADER, table.headers, strict=True))
    assert mapped_facts([(part, mapping)]) == FACTS
    assert "checked against itself" in refused(mapped_facts, [(part, mapping | {"value": "Quote"})])
    del mapping["entity"]
    assert mapped_facts([(part, mapping)])[0].extra == {"Who": "Ví Y"}
    del mapping["value"]
    assert "no column was found for value" in refused(mapped_facts, [(part, mapping)])


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(LINES.encode())))
    assert read_facts(files.read_file("-"), "-") == FACTS


def test_files_that_are_missing_unreadable_or_too_large(refused, tmp_path, monkeypatch):
    path = tmp_path / "facts.csv"
    assert "no such file" in refused(files.read_file, path)
    assert "could not be read" in refused(files.read_file, tmp_path)
    path.write_text(delimited(), encoding="utf-8")
    monkeypatch.setenv("TRUSTLADDER_MAX_FILE_MB", "0.00005")
    assert "TRUSTLADDER_MAX_FILE_MB" in refused(files.read_file, path)
    assert "TRUSTLADDER_MAX_FILE_MB" in refused(read, delimited())


@settings(max_examples=300, deadline=None)
@given(st.sampled_from(sorted(SAME_FACTS)), st.integers(0, 400), st.integers(0, 9), st.binary(max_size=4))
def test_a_damaged_file_is_refused_or_gives_storable_facts(name, at, length, noise):
    content = SAME_FACTS[name]
    data = content.encode() if isinstance(content, str) else content
    with suppress(InputError):
        for fact in read_facts(data[:at] + noise + data[at + length :], name):
            assert b"\0" not in (fact.value + fact.quote + fact.source_url).encode()
            json.dumps(fact.extra, allow_nan=False)
