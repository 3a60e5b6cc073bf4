import pytest

from sources.pdfs import pdf
from trustladder.sources.legacy_fonts import in_unicode
from trustladder.sources.reading import read_source

URL = "https://bank.example/fees"
MEANT = "Phí chuyển tiền được giảm còn 2.000đ cho người dùng ở Đà Nẵng."
VNI = "Phí chuyeån tieàn ñöôïc giaûm coøn 2.000ñ cho ngöôøi duøng ôû Ñaø Naüng."
TCVN3 = "PhÝ chuyÓn tiÒn ®\xadîc gi¶m cßn 2.000® cho ng\xadêi dïng ë §µ N½ng."


@pytest.mark.parametrize("typed", [VNI, TCVN3])
def test_a_page_in_a_legacy_font_is_converted_beside_its_unicode_menu(typed):
    page = f"<html><body><p>Trang chủ</p><p>Giá</p><p>{typed}</p><p>© Lam Giang®</p></body></html>"
    lines = read_source(URL, page).text.split("\n\n")
    assert (lines[0], *lines[2:]) == ("Trang chủ", MEANT, "© Lam Giang®")


@pytest.mark.parametrize("typed", [VNI, TCVN3])
def test_a_pdf_in_a_legacy_font_is_converted(typed):
    assert read_source(URL, pdf([(50, 700, typed)])).text == MEANT


def test_a_few_words_are_converted_only_in_a_font_named_for_it():
    assert in_unicode(["Bieåu phí"]) == ["Bieåu phí"]
    assert in_unicode(["Bieåu phí"], "ABCDEF+VNI-Times") == ["Biểu phí"]


@pytest.mark.parametrize(
    "text",
    [
        MEANT,
        "Tôi có cá và bánh mì, còn cô thì không có gì.",
        "Où est le thé? Il est né à Besançon, déjà très tôt, là où l'été dure.",
        "Så gick vi på bio då två av våra vänner är här för några år.",
        "Não há pão, só café; você já está lá com a mãe.",
        "Größe und Gebühr für Öl: 5 µm, 3 m², ½ Preis, © Müller®",
    ],
)
def test_other_text_is_left_alone(text):
    assert in_unicode([text]) == [text]
