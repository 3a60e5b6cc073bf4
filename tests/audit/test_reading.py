import io
import random
from zipfile import ZipFile

import pytest
from docx import Document
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pptx import Presentation

from audit import study
from office_files import add_box, add_slide, word_with
from office_files import saved as saved_file
from trustladder.errors import InputError
from trustladder.inputs.cited.reading import read_report

A, B = "https://a.example/x", "https://b.example/y"
LIST = f"\n\n## References\n\n1. One, {A}\n2. [Two]({B})"
SAID = "Acme has 40 shops."


def tied(text, name="report.md"):
    report = read_report(text if isinstance(text, bytes) else text.encode(), name)
    return [(each.text, *each.urls, *each.lost) for _, each in report.audited()]


@pytest.mark.parametrize(
    "text",
    [
        f"Acme has 40 shops ([Acme, 2025]({A}); [Press]({B})).",
        f"Acme has [40 shops]({A}) [[2]]({B}).",
        f"Acme has 40 shops. [Acme]({A}) [b.example]({B})",
        f"Acme has 40 shops (Nguồn: {A}, <{B}>).",
        f"Acme has 40 shops [1][2].\n\n[1]: {A}\n[2]: {B} 'Two'",
        f"[Acme][one] has 40 [shops][two].\n\n[one]: {A}\n[two]: {B}",
        f"Acme has 40 shops[^a][^2].\n\n[^a]: {A}\n[^2]: See {B}.",
        f"Acme has 40 shops [1], [2].\n\n**Nguồn tham khảo:**\n[1] Một\n{A}\n[2] {B} - Hai",
        f"Acme has 40 shops [1][2].\n\n# Quellen\n\n1. Eins: {A}\n2. Zwei: {B}",
        f"Acme has 40 shops [4][9].\n\n# Sources\n\n4. {A}\n9. {B}",
        f"Acme has 40 shops [1,2].\n\n# Sources\n\n|#|Link|\n|-|-|\n|1|{A}|\n|2|{B}|",
        f"Acme has 40 shops (Lê, 2024; Kim et al., 2020).\n\n"
        f"# Sources\n- Lê, A. (2024). {A}\n- Kim, 2020, {B}",
        f"Acme has\n40 shops.\n\nSource: [Acme]({A}), {B}",
        f"```markdown\nAcme has 40 shops [1, 2].{LIST}\n```",
        f"Acme has 40 shops. ([Acme Inc][1], [b.example][2])\n\n[1]: {A} 'One'\n[2]: {B}",
        f"Acme has 40 shops [citation:Acme]({A}) [oai_citation:2‡Press]({B}).",
        f"Acme has 40 shops. [Source]({A}) | [More]({B})",
        f"Acme has 40 shops[^1^][^2^].\n\n[^1^]: {A}\n[^2^]: {B}",
        f"Acme has 40 shops [S1, S2].\n\n# Appendix A: Sources\n\n[S1] {A}\n[S2] {B}\n\n# Method",
        f"Acme has 40 shops [Lê 2024; Kim 2020].\n\n# Sources\n- Lê (2024) {A}\n- Kim (2020) {B}",
        *(
            f"Acme has 40 shops [1][3].\n\n{entries}"
            for entries in (
                f"Citations: [1] One {A} [3] Two {B}",
                f"Source 1: One {A}\nSource 3: Two {B}",
                f"[1] [2] One\n{A}\n\n[3] [4] Two\n{B}",
                f"# Sources\n\n## [1] One\n{A}\n\n## [3] Two\nURL: {B}",
                f"# Sources\n\n1. One\n   - Read in 2025\n   - At {A}\n3. Two\n   - At {B}",
            )
        ),
        *(
            SAID[:-1] + marks + LIST
            for marks in (
                " [1, 2].",
                " [1–2].",
                ".[1][2]",
                "[^1][^2].",
                " [Source 1][Nguồn 2].",
                ". [cite: 1, 2]",
                "【1†L4-L9】【2†source】.",
                ".1,2",
                " (1, 2).",
                "^1,2^.",
                "^[1]^[[2](#ref-2)].",
                " [web:1, web:2].",
                " [[citation:1]][doc2].",
                " [1†L3-L5][2, p. 4; 1, p. 9].",
                "<sup>1,2</sup>.",
                " \\[1\\]\\[2, p. 7\\].",
            )
        ),
    ],
)
def test_every_style_ties_the_sentence_to_its_sources(text):
    assert tied(text) == [(SAID, A, B)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"See it grew 5% ({A}_(2026)).", [("See it grew 5%.", f"{A}_(2026)")]),
        (f"It takes [5%]({A}) a year.", [("It takes 5% a year.", A)]),
        (
            f"It rose in 2024.1 It costs 2.1 million.2{LIST}",
            [("It rose in 2024.", A), ("It costs 2.1 million.", B)],
        ),
        (f"The score is 4.2{LIST}", [("The score is 4.2",)]),
        (f"It covers 40 m² or 10² tiles [1].{LIST}", [("It covers 40 m² or 10² tiles.", A)]),
        (f"Acme has 40 shops [3].{LIST}", [(SAID, "3")]),
        (f"{SAID} It is liked. It is old [1].{LIST}", [(SAID, A), ("It is old.", A)]),
        (f"It is old [1]. {SAID}{LIST}", [("It is old.", A), (SAID,)]),
        (f"The facts [2]:\n\n- {SAID}\n- It is liked.{LIST}", [("The facts:", B), (SAID, B)]),
        (f"{SAID}{LIST}", [(SAID,)]),
        (f"Acme has 40 shops【1:0†source】.{LIST}", [(SAID, "?")]),
        (f"{SAID} :contentReference[oaicite:1]{{index=1}}{LIST}", [(SAID, "?")]),
        (f"|Year|Profit|\n|-|-|\n|2025|$ (2)|{LIST}", [("Year: 2025; Profit: $ (2)",)]),
        ("# 40 shops in 2025\n\nThere are two ways to use GPT-4 in 2025.\n\n```\nx = 50%\n```", []),
        (f'{SAID}<span style="display:none">[^1]</span>{LIST}', [(SAID,)]),
        (f"## Data sources\n\nAcme has 40 shops [1].{LIST}", [(SAID, A)]),
        (
            f"## A\n\n{SAID}\n\n### Sources\n- {A}\n\n## B\n\nIt pays 5%.\n\n### Sources\n- {B}"
            "\n\n## C\n\nIt owes $9.",
            [(SAID, A), ("It pays 5%.", B), ("It owes $9.",)],
        ),
        (
            f"Acme has 40 shops [1].\n\nSources:\n1. {A}\n\n# B\n\nIt pays 5% [1].\n\nSources:\n1. {B}",
            [(SAID, A), ("It pays 5%.", B)],
        ),
        (f"|Plan|Fee|\n|-|-|\n|Pro|$5|\n\n*Nguồn: {A}*", [("Plan: Pro; Fee: $5", A)]),
    ],
)
def test_what_is_audited_and_what_it_cites(text, expected):
    assert tied(text) == expected


def test_html_footnotes_and_merged_cells():
    html = f"""<!doctype html><nav>50% off</nav><p>Acme has 40 shops<sup><a href="#fn1">1</a></sup>.</p>
    <table><tr><th>Firm<th>Fee<tr><td rowspan=2>Acme<td>$5<tr><td><a href="{B}">$7</a></table>
    <ol><li id="fn1"><a href="{A}">One</a> <a href="#ref1">↩</a></ol>"""
    assert tied(html) == [(SAID, A), ("Firm: Acme; Fee: $5",), ("Firm: Acme; Fee: $7", B)]


def test_hidden_and_struck_text_is_not_audited():
    html = f"""<!doctype html><style>.draft {{display: none}}</style><p class=draft>Acme has 9 shops.</p>
    <p>Acme has <del>30</del> <span class=sr-only>90</span> <a href="{A}">40 shops</a>.</p>
    <table><tr><th>Firm<th>Was<th>Fee<tr><td>Acme<td style="text-decoration: line-through">$9<td>$5</table>"""
    assert tied(html) == [(SAID, A), ("Firm: Acme; Fee: $5",)]
    assert tied(f"Acme has ~~30~~ [40 shops]({A}).") == [(SAID, A)]
    document = word_with("<w:p><w:r><w:rPr><w:strike/></w:rPr><w:t>Acme has 30 shops.</w:t></w:r></w:p>")
    document.add_paragraph(SAID)
    document.sections[0].footer.paragraphs[0].text = "Draft 2, 5% done."
    assert tied(saved_file(document)) == [(SAID,)]


def test_a_deck_is_a_report():
    box = add_box(add_slide(deck := Presentation(), "Shops"), SAID, 1, 5)
    box.text_frame.paragraphs[0].runs[0].hyperlink.address = A
    assert tied(saved_file(deck)) == [(SAID, A)]


def test_word_footnotes_fields_and_tracked_changes():
    document = Document()
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/footnotes"
    notes = (
        f'<w:footnotes {nsdecls("w")}><w:footnote w:id="2"><w:p><w:r><w:t>{A}</w:t></w:r></w:p></w:footnote>'
    )
    part = Part(
        PackURI("/word/footnotes.xml"), "text/xml", f"{notes}</w:footnotes>".encode(), document.part.package
    )
    document.part.relate_to(part, kind)
    paragraph = f"""<w:p {nsdecls("w")}><w:r><w:t xml:space="preserve">Acme has </w:t></w:r>
    <w:del><w:r><w:delText>30</w:delText></w:r></w:del><w:r><w:fldChar w:fldCharType="begin"/></w:r>
    <w:r><w:instrText>HYPERLINK "{B}"</w:instrText></w:r><w:ins><w:r><w:t>40 shops</w:t></w:r></w:ins>
    <w:r><w:fldChar w:fldCharType="end"/></w:r><w:r><w:t>.</w:t><w:footnoteReference w:id="2"/></w:r></w:p>"""
    document.element.body.insert(0, parse_xml(paragraph))
    document.save(saved := io.BytesIO())
    assert tied(saved.getvalue()) == [(SAID, B, A)]


@pytest.mark.parametrize(
    "data", [b"", b" \n", b"%PDF-1.7", b"PK\x03\x04cut", b"<html>" + b"<div>" * 3000 + b"5%"]
)
def test_an_unreadable_report_is_refused_by_name(data):
    with pytest.raises(InputError, match=r"study\.md"):
        read_report(data, "study.md")


def test_a_word_file_with_a_foreign_part_is_refused():
    Document().save(saved := io.BytesIO())
    with ZipFile(saved) as sound, ZipFile(damaged := io.BytesIO(), "w") as archive:
        for name in sound.namelist():
            archive.writestr(name, "<a/>" if name == "word/document.xml" else sound.read(name))
    with pytest.raises(InputError, match="is damaged"):
        read_report(damaged.getvalue(), "study.docx")


@pytest.mark.parametrize("seed", range(6))
def test_a_mangled_report_is_read_or_refused(seed):
    chance = random.Random(seed)
    bits = [
        *"[]()|#*.^:<>`\n²\x02\x04 ",
        "[1]",
        "[^2]",
        A,
        "\n\n",
        "<table>",
        "<td>",
        "<li>",
        "<sup>",
        "Sources",
    ]
    for _ in range(40):
        text = study.MARKDOWN
        for _ in range(chance.randint(1, 40)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(bits) + text[at + chance.randint(0, 6) :]
        report = read_report(text.encode(), "report.md")
        sentences = [each for _, each in report.audited()]
        assert [each.number for each in sentences] == list(range(1, len(sentences) + 1))
        assert all(set(each.urls) <= set(report.references) for each in sentences)
        assert not set("\x02\x03\x04") & {
            c for block in report.blocks for each in block.sentences for c in each.text
        }
