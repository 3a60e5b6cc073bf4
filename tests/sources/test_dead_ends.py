import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trustladder.rules.snapshot import Access
from trustladder.sources.reading import read_source

URL = "https://shop.example/fees/cards"


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("<title>404 | Shop</title><nav>Sale 20%</nav><h1>Oops! Page not found</h1>", "missing"),
        ("Rất tiếc, trang bạn đang tìm không tồn tại hoặc đã bị xóa. Về trang chủ.", "missing"),
        ("Sorry, we couldn’t find that page. Try the search box.", "missing"),
        ("Khong tim thay trang", "missing"),
        ("Just a moment...\nVerify you are human.", "blocked"),
        ("<p>Vui lòng xác minh bạn không phải là người máy.</p>", "blocked"),
        ("<h1>Đăng nhập</h1><p>Vui lòng đăng nhập để tiếp tục.</p>", "sign_in"),
        ("<div id=root></div><script src=app.js></script>", "script_shell"),
        ("You need to enable JavaScript to run this app.", "script_shell"),
        (" ", "empty"),
        (b"PK\x03\x04", "other_format"),
        ("34,90 €", None),
        ("<p>34,90 €</p><script></script>", None),
        ("<h1>404 stores and counting</h1><p>Tarnwick keeps growing.</p>", None),
        ("<h1>Không tìm thấy sai phạm tại Ví Y</h1><p>Thanh tra đã kết luận.</p>", None),
        ('Shoppers saw "this page does not exist" for an hour.', None),
        ("Team costs $12 a month. Sign in to continue.", None),
    ],
)
def test_notices_are_told_from_real_pages(body, problem):
    snapshot = read_source(URL, body)
    assert (snapshot.problem and snapshot.problem.key) == (problem and f"sources.{problem}")
    assert (snapshot.access is Access.MISSING) == (problem == "missing")


@pytest.mark.parametrize(
    ("path", "access"),
    [
        ("/", "missing"),
        ("/vi/", "missing"),
        ("/404.html", "missing"),
        ("/login?next=1", "unreadable"),
        ("/fees", "read"),
    ],
)
def test_where_a_deep_link_leads(path, access):
    assert read_source(URL, "Fee: $2", final_url=f"https://shop.example{path}").access == access


PIECES = [
    *(
        f"<{end}{tag}>"
        for end in ("", "/")
        for tag in ("table", "tr", "th", "h1", "ol", "li", "dt", "dd", "sup", "s", "pre")
    ),
    *("<td colspan=99999 rowspan=0>", "<style>.a{", "<script type=application/ld+json>", "<time datetime=9>"),
    *(
        "<html lang=de>",
        "<br>",
        "31/02/2026",
        "1/3/2026",
        "Áp dụng từ ",
        "Published ",
        "$19",
        "99",
        "\n",
        "|",
        "\0",
    ),
]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=30).map("".join) | st.binary(), st.text()
)
def test_no_input_trips_a_reader(body, url):
    for content_type in ("text/html", "text/plain"):
        problem = read_source(url, body, content_type=content_type).problem
        assert problem is None or (problem.key != "sources.damaged" and problem.say("vi"))
