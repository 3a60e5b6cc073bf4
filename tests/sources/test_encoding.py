import pytest

from trustladder.inputs.files import decode
from trustladder.sources.reading import read_source

URL = "https://a.example/fees"
MENU = "<p>Plans and prices for teams of any size</p>" * 80


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("2.000đ", "cp1258"),
        ("Phí rút là 2.000đ.", "cp1258"),
        ("The fee is 2.000đ.", "cp1258"),
        ("Doanh thu năm 2025 tăng 5%", "cp1258"),
        ("As ações não são caras, così è: €5", "cp1252"),
        ("Phí rút tiền 2.000đ", "utf-16-be"),
        ("Phí rút tiền 2.000đ", "utf-32"),
        ("Škoda’s café costs £5", "cp1252"),
        ("value,url,quote\n✓,https://a.example/fees,Năm 2025 là €5", "utf-8"),
    ],
)
def test_a_source_and_a_file_read_alike(text, encoding):
    data = text.encode(encoding)
    assert read_source(URL, data).text == decode(data, "facts.csv") == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("The company’s fee", "cp1252"),
        ("Комиссия за вывод средств составляет 5 рублей. " * 20, "cp1251"),
        ("提现手续费为每笔两元人民币。" * 20, "gb2312"),
        ("提款手續費為每筆十五元。" * 20, "big5"),
        ("出金の手数料は一回につき二百円です。" * 20, "shift_jis"),
    ],
)
def test_a_long_page_needs_no_label(text, encoding):
    assert text.strip() in read_source(URL, f"{MENU}<p>{text}</p>".encode(encoding)).text


@pytest.mark.parametrize("stray", [b"\xe1\xbb", b"\xa9", b"\xe9 "])
@pytest.mark.parametrize(("meta", "header"), [("<meta charset=utf-8>", ""), ("", "text/html; charset=UTF-8")])
def test_a_stray_byte_spoils_only_itself(stray, meta, header):
    body = f"{meta}<p>Phí rút tiền 2.000đ<p>".encode() + stray + b"</p>"
    assert "Phí rút tiền 2.000đ" in read_source(URL, body, content_type=header).text


@pytest.mark.parametrize(
    ("text", "encoding", "label"),
    [
        ("Fee: 2.000đ per withdrawal", "cp1258", "windows-1258"),
        ("Opłata 5 zł", "cp1250", "windows-1250"),
        ("Phí rút tiền", "utf-8", "windows-1258"),
        ("It’s €5", "cp1252", "iso-8859-1"),
        ("It’s €5", "cp1252", "no-such-encoding"),
    ],
)
def test_a_label_counts_unless_the_page_is_unicode(text, encoding, label):
    body = f"<p>{text}</p>".encode(encoding)
    assert read_source(URL, body, content_type=f"text/html; charset={label}").text == text
