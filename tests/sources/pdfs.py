"""Small PDFs for tests: typed ones and scans."""

import io
import os
import shutil

import pytest
from PIL import Image, ImageDraw, ImageFont

FONT = "/Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding"


def typed(x, y, text, before=""):
    return f"q {before} BT /F 10 Tf {x} {y} Td ({text}) Tj ET Q"


def pdf(*pages, trailer="", each_page=""):
    """Each page is a list of (x, y, text) or of drawing operators. PDFium rebuilds the missing index."""
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        drawn = "\n".join(each if isinstance(each, str) else typed(*each) for each in page)
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F<<{FONT}>>>>>>"
            f"{each_page}/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode("cp1252")


def scan(*pages, turn=0.0, ruled=False):
    """Each page is a list of rows, and a row a line of text or a tuple of cells."""
    try:
        font = ImageFont.truetype("DejaVuSans.ttf", 28)
    except OSError:
        font = None
    if not font or not shutil.which("tesseract"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Tesseract and the DejaVu fonts")
    pictures = []
    for rows in pages:
        picture = Image.new("L", (1400, 700), 235)
        draw = ImageDraw.Draw(picture)
        for number, row in enumerate(rows):
            top = 80 + 56 * number
            for left, cell in zip((90, 620, 980), [row] if isinstance(row, str) else row, strict=False):
                draw.text((left, top), cell, font=font, fill=30)
                if ruled and not isinstance(row, str):
                    right = {90: 608, 620: 968, 980: 1320}[left]
                    draw.rectangle((left - 12, top - 12, right, top + 44), outline=30, width=2)
        pictures.append(picture.rotate(turn, Image.Resampling.BICUBIC, expand=True, fillcolor=235))
    file = io.BytesIO()
    pictures[0].save(file, "PDF", save_all=True, append_images=pictures[1:], resolution=200)
    return file.getvalue()
