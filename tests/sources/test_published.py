from datetime import date

import pytest

from trustladder.sources.reading import read_source

MARCH_5 = date(2026, 3, 5)
STORY = "<p>The chain now runs 612 stores, most of them in small towns, and it plans to open more.</p>"
FILING = "FORM 10-Q\nFor the quarterly period ended\nJanuary 31, 2026\n" + "Sales rose again.\n" * 300
STATEMENT = "BÁO CÁO TÀI CHÍNH HỢP NHẤT\nQuý IV năm 2025\nNgày 31 tháng 12 năm 2025\n" + "Tiền tăng.\n" * 300
EXHIBIT = "\fExhibit 10\nDated: June 2, 2021\n/s/ A. Lender\n" + "It is so agreed.\n" * 60
META = "<meta property=article:published_time content=2021-08-17T10:00:00Z>"


@pytest.mark.parametrize(
    ("body", "origin"),
    [
        ("<meta property=article:published_time content=2026-03-05T23:00:00-05:00>" + STORY, "markup"),
        (
            '<script type=application/ld+json>{"@type":"Article","datePublished":"2026-03-05"}</script>'
            + STORY,
            "markup",
        ),
        ("<h1>Stores</h1><p>By Our Reporter | March 5, 2026</p>" + STORY, "date_line"),
        ("<h1>Stores</h1><p>Published 5 March 2026, updated 9 June 2026</p>" + STORY, "date_line"),
        ("<article><p>Thứ năm, 5/3/2026, 08:30 (GMT+7)</p><h1>Mở chuỗi bán lẻ</h1></article>", "date_line"),
        ("<html lang=en-GB><h1>Stores</h1><p>05/03/2026</p>" + STORY, "date_line"),
        (META + "<h1>Biểu phí dịch vụ</h1><p>Áp dụng từ ngày 05/03/2026</p>", "effective"),
        ("Price list\nThese prices are effective from March 5, 2026.\nTeam: $12", "effective"),
        ("Thông báo\nHà Nội, ngày 05 tháng 3 năm 2026\nPhí rút là 2.000đ.", "date_line"),
        ("Mở chuỗi\nNgày đăng: 05/03/2026\nPhí rút là 2.000đ.", "date_line"),
        ("HANOI, March 5, 2026 /PRNewswire/ -- Tarnwick today opened its first store.", "date_line"),
        (FILING + "Date: March 5, 2026\nBy: /s/ Ann Lee" + EXHIBIT, "cover"),
        (FILING + "| /s/ Ann Lee | Director | March 5, 2026 |" + EXHIBIT, "cover"),
        (FILING + "These statements were approved by the Board on 5 March 2026 and signed for it.", "cover"),
        ("<p>" + (FILING + "Date: March 5, 2026\n/s/ Ann Lee").replace("\n", "</p><p>"), "cover"),
        (STATEMENT + "Hà Nội, ngày 05 tháng 03 năm 2026\nNgười lập biểu  Kế toán trưởng", "cover"),
        (STATEMENT + "| | Lập, ngày 5 tháng 3 năm 2026 |\n| Người lập | Giám đốc |", "cover"),
        ("Tarnwick\nAnnual Report 2025\n5 March 2026\nSales rose.", "cover"),
        ("<h1>Stores</h1><p>Last updated:</p><p><time>March 5, 2026</time></p>" + STORY, "date_line"),
        (f"<h1>Stores</h1>{STORY * 30}<p class=last-updated>Updated on March 5, 2026</p>", "date_line"),
        ("Hạn mức\nCập nhật lần cuối: 08:30 05/03/2026\nPhí rút là 2.000đ.", "date_line"),
        (META + "<link rel=canonical href=/2026/03/05/a><h1>Stores</h1><p>March 5, 2026</p>", "date_line"),
    ],
    ids=lambda value: value[-40:],
)
def test_the_date_and_its_origin(body, origin):
    snapshot = read_source("https://news.example/story", body)
    assert (snapshot.published, snapshot.date_origin) == (MARCH_5, origin)


@pytest.mark.parametrize(
    "body",
    [
        "<meta property=article:modified_time content=2026-03-05>" + STORY,
        FILING,
        FILING + EXHIBIT,
        FILING + "| Ann Lee | Director | March 5, 2026 |\n| Bo Kim | Director | May 1, 2026 |",
        STATEMENT + "Kế toán trưởng\nNgày 31 tháng 12 năm 2025",
        "BẢNG CÂN ĐỐI KẾ TOÁN QUÝ I 2026\nMẫu B01, Thông tư 200\nNgày 22/12/2014\nTiền tăng.",
        "<h1>Stores</h1><p>Updated March 5, 2026</p>" + STORY + "<p>Updated May 1, 2026</p>",
        "<h1>Stores</h1><p>Erstmals hier erschienen am 2.1.2020</p><p>Updated March 5, 2026</p>" + STORY,
        "<h1>Stores</h1><p>Our app was updated on March 5, 2026</p>" + STORY,
        f"<h1>Stores</h1>{STORY}<div class=related><p class=modified>Updated March 5, 2026</p></div>",
        f"<h1>Stores</h1>{STORY}<footer>Last updated March 5, 2026</footer>",
        "<header>Thursday, March 5, 2026</header><h1>Stores</h1>" + STORY,
        "<div>Thứ năm, 05/03/2026</div><h1>Mở chuỗi bán lẻ</h1>",
        f"<h1>Stores</h1>{STORY}<aside><time pubdate datetime=2026-03-05>March 5, 2026</time></aside>",
        "<h1>Stores</h1><p>The first shop opened on <time datetime=2026-03-05>March 5, 2026</time>.</p>",
        "Giới thiệu\nGiấy phép số 12/GP-NHNN cấp ngày 05/03/2026",
        "Ưu đãi mùa hè\n05/03/2026 - 30/06/2026\nTặng 30.000đ.",
        "Summer offer\nEnds March 5, 2026",
        "Ví Y tăng phí\nMức phí rút 3.000đ áp dụng từ 05/03/2026.",
    ],
    ids=lambda value: value[-40:],
)
def test_other_dates_are_not_taken(body):
    snapshot = read_source("https://news.example/story", body)
    assert (snapshot.access, snapshot.published) == ("read", None)


@pytest.mark.parametrize("path", ["2026/03/05/stores", "mo-chuoi-20260305101500123.htm"])
def test_the_url_dates_a_page_unless_a_date_is_supplied(path):
    url = f"https://news.example/{path}"
    assert read_source(url, "612 stores").published == MARCH_5
    assert read_source(url, "612 stores", published=date(2020, 1, 2)).date_origin == "supplied"
