import pytest

from trustladder.inputs.files import decode
from trustladder.sources.reading import read_source

URL = "https://a.example/fees"
MENU = "<p>Plans and prices for teams of any size</p>" * 80


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("2.000đ", "cp1258"),
        ("Phí rút 2.000đ", "cp1258"),
        ("Doanh thu năm 2025 tăng 5%", "cp1258"),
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
    ],
)
def test_a_long_page_needs_no_label(text, encoding):
    assert text.strip() in read_source(URL, f"{MENU}<p>{text}</p>".encode(encoding)).text


def test_broken_utf8_is_unreadable_rather_than_garbled():
    body = "<meta charset=utf-8><p>Phí rút tiền".encode() + b"\xe1\xbb</p>"
    assert read_source(URL, body).problem is not None
