from datetime import date

from trustladder.sources.reading import read_source
from trustladder.text.matching import find_quote

URL = "https://bank.example/fees.pdf"


def pdf(*pages, trailer=""):
    """Each page is a list of (x, y, text). PDFium rebuilds the missing index."""
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        drawn = "\n".join(f"BT /F 10 Tf {x} {y} Td ({text}) Tj ET" for x, y, text in page)
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources{font}"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def test_a_quote_crosses_a_hyphen_and_a_page_break():
    header = (50, 770, "Lam Giang Bank")
    first = [(50, 700, "Published March 5, 2026"), (50, 112, "The with-"), (50, 100, "drawal fee is")]
    second = [(50, 700, "two dollars for each payment.")]
    snapshot = read_source(
        URL, pdf([header, *first, (300, 30, "Page 1")], [header, *second, (300, 30, "Page 2")])
    )
    assert find_quote("The withdrawal fee is two dollars for each payment", snapshot.text)
    assert (snapshot.text.count("\f"), snapshot.published) == (1, date(2026, 3, 5))


def test_cells_keep_their_columns_in_whatever_order_they_are_drawn():
    columns = {50: ["Item", "Revenue", "Stores"], 200: ["2024", "148", ""], 300: ["2025", "212", "27"]}
    cells = [(x, 700 - 15 * row, text) for x, column in columns.items() for row, text in enumerate(column)]
    assert (
        read_source(URL, pdf(cells)).text
        == "| Item | 2024 | 2025 |\n| Revenue | 148 | 212 |\n| Stores |  | 27 |"
    )


def test_unreadable_pdfs_say_why(monkeypatch):
    monkeypatch.setenv("TRUSTLADDER_MAX_PDF_PAGES", "1")
    lock = f"/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>"
    bodies = [pdf([]), pdf([], trailer=lock), b"%PDF-1.4 cut", pdf([], [])]
    assert [read_source(URL, body).problem.key.removeprefix("sources.") for body in bodies] == [
        "scanned_pdf",
        "encrypted_pdf",
        "damaged_pdf",
        "too_many_pages",
    ]
