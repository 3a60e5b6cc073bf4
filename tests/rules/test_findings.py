"""Tiers, freshness, independence, conflicts and the ladder."""

from datetime import date, timedelta

import pytest

from trustladder import cross_check, verify

TODAY = date(2026, 6, 30)
OWN, OWN_TOO, RIVAL = "vimay.example", "maypay.example", "vitruc.example"
REGULATOR, EXCHANGE = "quanly.example", "sangiaodich.example"
PAPER, WIRE, SISTER, BLOG = "tinsang.example", "daywire.example", "tinchieu.example", "blog.example"
POLICY = {
    "official": [REGULATOR, EXCHANGE],
    "press": [PAPER, WIRE, SISTER],
    "secondary": [f"forum.{OWN}", f"{PAPER}/y-kien"],
    "owners": [[PAPER, SISTER], [EXCHANGE, WIRE]],
    "entities": {
        "Ví Mây": {"aliases": ["MayPay"], "official": [OWN, OWN_TOO]},
        "Ví Trúc": {"official": [RIVAL]},
    },
    "fields": {"phí rút": {"aliases": ["withdrawal fee"]}},
}
A, B, C = "3.300đ", "5.500đ", "7.700đ"
FRESH, STALE = 20, 600  # days old

# Each page has wording of its own, so that none is a reprint of another.
WORDINGS = [
    ("Phí rút của Ví Mây là {} mỗi lần", "Tiền về tài khoản ngân hàng liên kết ngay sau khi xác nhận."),
    ("MayPay charges a withdrawal fee of {}", "Analysts say that wallets are now looking for steady income."),
    ("Ví Mây đang thu phí rút {}", "Nhiều tiểu thương ở chợ đầu mối đã quen nhận thanh toán bằng mã QR."),
    ("The withdrawal fee at MayPay stands at {}", "Shoppers in the capital carry less cash than they did."),
]


def cite(site, value=A, age=FRESH, before="", after="", wording=None, **about):
    return site, value, age, before, after, wording, about


def study(*citations, **policy):
    facts, sources = [], []
    for number, (site, value, age, before, after, wording, about) in enumerate(citations):
        sentence, filler = WORDINGS[number if wording is None else wording]
        url, quote = f"https://{site}/page-{'abcd'[number]}", sentence.format(value)
        subject = {"entity": "Ví Mây", "field": "phí rút", **about}
        before += "".join(f"<h2>{about[label]}</h2>" for label in ("period", "scope") if about.get(label))
        facts.append({"value": value, "quote": quote, "source_url": url, **subject})
        html = f"<article>{before}<p>{quote}. {after}</p><p>{filler}</p></article>"
        published = None if age is None else str(TODAY - timedelta(age))
        sources.append({"url": url, "html": html, "published": published})
    return verify(facts, sources=sources, policy=POLICY | policy, offline=True, as_of=TODAY).to_dict()


def grades(run):
    return " ".join(fact["grade"] for fact in run["facts"])


@pytest.mark.parametrize(
    ("site", "tier"),
    [
        (f"hotro.{OWN}", "official"),
        (f"fake{OWN}", "secondary"),
        (f"{OWN}.blog.example", "secondary"),
        (f"{BLOG}/{OWN}", "secondary"),
        (f"cu.forum.{OWN}", "secondary"),
        (RIVAL, "secondary"),
        (REGULATOR, "official"),
        (f"{PAPER}/kinh-doanh", "press"),
        (f"www.{PAPER}/y-kien", "secondary"),
        (f"{PAPER}/y-kien-truc", "press"),
    ],
)
def test_tiers(site, tier):
    assert study(cite(site))["facts"][0]["tier"] == tier


@pytest.mark.parametrize(
    ("citation", "policy", "flags", "grade"),
    [
        (cite(OWN, age=365), {}, [], "MEDIUM"),
        (cite(OWN, age=366), {}, ["STALE"], "LOW"),
        (cite(OWN, age=100), {"fresh_days": 90}, ["STALE"], "LOW"),
        (cite(OWN, age=100), {"fresh_days": 90, "fields": {"Phi Rut": {"fresh_days": 120}}}, [], "MEDIUM"),
        (cite(OWN, age=None), {}, ["UNDATED"], "MEDIUM"),
        (cite(PAPER, age=None), {}, ["UNDATED"], "LOW"),
        (
            cite(OWN, age=None, after="© 2019 Ví Mây. Giấy phép cấp ngày 02/03/2018."),
            {},
            ["UNDATED"],
            "MEDIUM",
        ),
        (cite(OWN, age=None, before="<p>Biểu phí áp dụng từ ngày 15/01/2024</p>"), {}, ["STALE"], "LOW"),
        (cite(f"{OWN}/2023/04/18", age=None), {}, ["STALE"], "LOW"),
        (cite(OWN, age=STALE, period="2023"), {}, [], "MEDIUM"),
        (cite(OWN, age=STALE, period="2024"), {}, ["STALE"], "LOW"),
        (cite(OWN, age=STALE, period="Quý III/2024"), {}, [], "MEDIUM"),
        (cite(OWN, age=STALE, period="2021-2023"), {}, [], "MEDIUM"),
        (cite(OWN, age=STALE, period="T7/2024"), {}, [], "MEDIUM"),
        (cite(OWN, age=STALE, period="Q4 2024"), {}, ["STALE"], "LOW"),
    ],
)
def test_freshness(citation, policy, flags, grade):
    (fact,) = study(citation, **policy)["facts"]
    assert (fact["flags"], fact["grade"], fact["needs_review"]) == (flags, grade, False)


@pytest.mark.parametrize(
    ("ended", "running"),
    [
        ("Chương trình đã kết thúc.", "Chương trình chưa kết thúc."),
        ("Ưu đãi áp dụng đến hết ngày 29/06/2026.", "Ưu đãi áp dụng đến hết ngày 30/06/2026."),
        ("Thời gian khuyến mãi: 01/03/2026 - 31/05/2026.", "Thời gian khuyến mãi: 01/03/2026 - 31/08/2026."),
        ("Ưu đãi này đã hết hạn.", "Thẻ đã hết hạn sẽ được cấp lại tại quầy."),
        ("Ưu đãi kéo dài đến hết tháng 5/2026.", "Ưu đãi kéo dài đến hết tháng 7/2026."),
        ("Offer valid April 1 - April 30, 2026.", "Offer valid April 1 - July 30, 2026."),
        ("This offer has expired.", "Standard fees apply once this offer has expired."),
        ("Offer valid through May 31, 2026.", "Offer valid from May 31, 2026."),
        ("The promotion ended on 31 March 2026.", "Results for the quarter ended 31 March 2026 are out."),
    ],
)
def test_an_offer_that_has_ended_is_stale(ended, running):
    heading = "<h1>Summer offer</h1>" if ended.isascii() else "<h1>Chương trình ưu đãi phí rút</h1>"
    runs = [study(cite(OWN, before=heading, after=note)) for note in (ended, running)]
    assert [grades(run) for run in runs] == ["LOW", "MEDIUM"]


@pytest.mark.parametrize(
    ("citations", "independent", "expected"),
    [
        ([cite(OWN), cite(PAPER)], 2, "HIGH HIGH"),
        ([cite(OWN), cite(REGULATOR, "3,300 VND"), cite(BLOG)], 3, "HIGH HIGH HIGH"),
        ([cite(OWN, age=None), cite(PAPER)], 2, "HIGH HIGH"),
        ([cite(OWN, age=None), cite(REGULATOR, age=None)], 2, "MEDIUM MEDIUM"),
        ([cite(OWN, age=None), cite(REGULATOR, age=None), cite(BLOG)], 3, "MEDIUM MEDIUM MEDIUM"),
        ([cite(OWN), cite(PAPER, age=None)], 2, "MEDIUM MEDIUM"),
        ([cite(OWN), cite(BLOG)], 2, "MEDIUM MEDIUM"),
        ([cite(OWN), cite(PAPER, age=STALE)], 1, "MEDIUM LOW"),
        ([cite(OWN, age=STALE), cite(PAPER), cite(WIRE)], 2, "LOW LOW LOW"),
        ([cite(OWN), cite(OWN_TOO)], 1, "MEDIUM MEDIUM"),
        ([cite(REGULATOR), cite(f"data.{REGULATOR}")], 1, "MEDIUM MEDIUM"),
        ([cite(PAPER), cite(SISTER)], 1, "LOW LOW"),
        ([cite(EXCHANGE), cite(WIRE)], 1, "MEDIUM MEDIUM"),
        ([cite(EXCHANGE), cite(WIRE), cite(PAPER)], 2, "HIGH HIGH HIGH"),
    ],
)
def test_the_ladder(citations, independent, expected):
    run = study(*citations)
    (finding,) = run["findings"]
    assert (grades(run), finding["independent_sources"]) == (expected, independent)
    assert finding["recommendable"] == ("HIGH" in expected) == (not finding["to_raise"])


@pytest.mark.parametrize(("second", "expected"), [(PAPER, "MEDIUM MEDIUM"), (REGULATOR, "HIGH HIGH")])
def test_a_strict_policy_needs_two_official_sources(second, expected):
    assert grades(study(cite(OWN), cite(second), strict=True)) == expected


@pytest.mark.parametrize(
    ("marked", "unmarked"),
    [
        ("Thông cáo báo chí", "Phóng viên đã đối chiếu thông cáo báo chí với hóa đơn của người dùng."),
        ("Nội dung được tài trợ bởi Ví Mây", "Giải chạy cuối tuần qua được tài trợ bởi một hãng sữa."),
        ("Bài viết quảng cáo", "Chi phí quảng cáo của các ví điện tử đang giảm."),
        ("[Tài trợ]", "Thông tin Ví Mây tài trợ đội bóng được công bố hôm qua."),
        ("This is a paid post by MayPay.", "In partnership with a bank, MayPay opened ten kiosks."),
        ("Sponsored content", "A state-sponsored study looked at wallets."),
        ("Paid post by MayPay", "Users paid more last spring."),
        ("HANOI, June 10, 2026 /PRNewswire/ -- MayPay today shared its fees.", "HANOI, June 10 - Fees vary."),
    ],
)
def test_a_press_release_or_sponsored_page_is_the_companys_own(marked, unmarked):
    runs = [study(cite(OWN), cite(PAPER, before=f"<p>{label}</p>")) for label in (marked, unmarked)]
    assert [grades(run) for run in runs] == ["MEDIUM MEDIUM", "HIGH HIGH"]


def test_a_menu_link_to_press_releases_marks_nothing():
    menu = '<nav><ul><li><a href="/">Home</a></li><li><a href="/pr">Press release</a></li></ul></nav>'
    assert grades(study(cite(OWN), cite(PAPER, before=menu))) == "HIGH HIGH"


STORY = (
    "Đại diện doanh nghiệp cho biết hệ thống mới giúp giao dịch nhanh hơn và an toàn hơn. Khách hàng có thể "
    "theo dõi từng khoản chi ngay trên ứng dụng. Đội ngũ chăm sóc làm việc cả ngày lễ để giải đáp thắc mắc. "
    "Công ty cũng hợp tác với nhiều chuỗi bán lẻ nhằm mở rộng điểm chấp nhận thanh toán tại các tỉnh."
)
OTHER_STORY = (
    "Khảo sát của phóng viên cho thấy người trẻ ngày càng ít mang tiền mặt khi ra đường. Một chủ quán cà phê "
    "kể rằng phần lớn khách quét mã thay vì trả tiền lẻ. Chuyên gia khuyên nên so sánh kỹ trước khi chọn."
)


@pytest.mark.parametrize(("story", "expected"), [(STORY, "MEDIUM MEDIUM"), (OTHER_STORY, "HIGH HIGH")])
def test_a_reprint_is_not_independent_but_one_shared_sentence_is_no_reprint(story, expected):
    paper = cite(PAPER, before="<h1>Ví điện tử đổi cách phục vụ</h1>", after=story, wording=0)
    assert grades(study(cite(OWN, after=STORY), paper)) == expected


@pytest.mark.parametrize(
    ("citations", "resolved_by", "value", "expected", "review"),
    [
        ([cite(OWN), cite(PAPER, B)], "official", A, "MEDIUM LOW", True),
        ([cite(OWN, age=300), cite(PAPER, B, 1), cite(WIRE, B, 2)], "official", A, "MEDIUM LOW LOW", True),
        ([cite(OWN), cite(PAPER), cite(BLOG, B)], "official", A, "MEDIUM MEDIUM LOW", True),
        ([cite(OWN), cite(PAPER), cite(BLOG, B, None)], "official", A, "MEDIUM MEDIUM LOW", True),
        ([cite(OWN), cite(PAPER), cite(BLOG, B, STALE)], "official", A, "HIGH HIGH LOW", False),
        ([cite(OWN, age=None), cite(PAPER, B, STALE)], "official", A, "MEDIUM LOW", False),
        ([cite(OWN, age=STALE), cite(PAPER, B, 400)], "official", A, "LOW LOW", True),
        ([cite(OWN, age=STALE), cite(BLOG, B)], None, None, "LOW LOW", True),
        ([cite(OWN), cite(PAPER), cite(REGULATOR, B, STALE)], "newer", A, "HIGH HIGH LOW", False),
        ([cite(OWN, age=10), cite(REGULATOR, B, 41)], "newer", A, "MEDIUM LOW", True),
        ([cite(OWN, age=10), cite(REGULATOR, B, 40)], None, None, "LOW LOW", True),
        ([cite(OWN, age=None), cite(REGULATOR, B, 200)], None, None, "LOW LOW", True),
        ([cite(OWN), cite(REGULATOR, B, STALE), cite(BLOG, C, 1)], "newer", A, "MEDIUM LOW LOW", True),
        ([cite(PAPER, age=STALE), cite(BLOG, B)], "newer", B, "LOW LOW", False),
        ([cite(PAPER, age=400), cite(WIRE, B, STALE)], "newer", A, "LOW LOW", True),
        ([cite(PAPER, age=None), cite(WIRE, B, STALE)], None, None, "LOW LOW", True),
        ([cite(PAPER), cite(WIRE), cite(BLOG, B)], None, None, "LOW LOW LOW", True),
        ([cite(PAPER), cite(WIRE, B, 200), cite(BLOG, C, 30)], None, None, "LOW LOW LOW", True),
    ],
)
def test_conflicts(citations, resolved_by, value, expected, review):
    run = study(*citations)
    (finding,) = run["findings"]
    assert (finding["cross_check"], finding["resolved_by"], finding["value"]) == (
        "CONFLICT",
        resolved_by,
        value,
    )
    assert (grades(run), any(fact["needs_review"] for fact in run["facts"])) == (expected, review)
    assert {side["value"] for side in finding["values"]} == {citation[1] for citation in citations}


@pytest.mark.parametrize(
    ("first", "second", "findings"),
    [
        ({}, {"entity": "maypay", "field": "Withdrawal Fee"}, 1),
        ({}, {"entity": "VI MAY", "field": "phi rut"}, 1),
        ({"period": "Q1 2026"}, {"period": "Quý I/2026"}, 1),
        ({"period": "Q1 2026"}, {"period": "Quý II/2026"}, 2),
        ({"scope": "cá nhân"}, {"scope": "doanh nghiệp"}, 2),
        ({"entity": None}, {"entity": None}, 2),
    ],
)
def test_which_facts_form_one_finding(first, second, findings):
    assert len(study(cite(OWN, **first), cite(PAPER, **second))["findings"]) == findings


def test_a_rejected_fact_neither_disputes_nor_supports():
    run = study(cite(OWN), cite(PAPER, quote="MayPay asks 3.300đ"), cite(REGULATOR, B, quote=""))
    assert (grades(run), run["findings"][0]["cross_check"]) == ("MEDIUM REJECTED REJECTED", "AGREE")


def test_a_finding_takes_the_most_precise_value():
    (finding,) = study(cite(OWN, "3,3 nghìn đồng"), cite(PAPER, "3.320đ"))["findings"]
    assert (finding["cross_check"], finding["value"]) == ("AGREE", "3.320đ")


@pytest.mark.parametrize(
    ("citations", "words"),
    [
        ([cite(OWN)], "second independent source"),
        ([cite(PAPER), cite(WIRE)], "official source"),
        ([cite(OWN, age=590), cite(PAPER)], "19 months"),
        ([cite(OWN), cite(OWN_TOO)], "not independent"),
        ([cite(OWN), cite(BLOG)], BLOG),
        ([cite(OWN), cite(PAPER), cite(BLOG, B)], "conflict"),
        ([cite(OWN, quote="")], "quote"),
    ],
)
def test_a_finding_says_what_would_raise_it(citations, words):
    assert words in " ".join(study(*citations)["findings"][0]["to_raise"])


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["2.000đ"], "AGREE"),
        (["2k đồng", "2,000 VND", "Ví Mây thu phí rút hai nghìn đồng"], "AGREE"),
        (["miễn phí", "Free", "0đ"], "AGREE"),
        (["1,2 triệu", "1.234.567"], "AGREE"),
        (["1,2 triệu", "1.234.567", "1.190.000"], "CONFLICT"),
        (["20", "$20", "€20"], "CONFLICT"),
        (["$9/month", "$9/year"], "CONFLICT"),
        (["2%", "2 percentage points"], "CONFLICT"),
        (["3-5%", "3-6%"], "CONFLICT"),
        (["Lê Thu Hạnh", "LE THU HANH"], "AGREE"),
        (["Lê Thu Hạnh", "Lê Thu Hằng"], "CONFLICT"),
        (["supports refunds", "does not support refunds"], "CONFLICT"),
    ],
)
def test_cross_check(values, expected):
    facts = [{"value": value, "quote": value, "source_url": f"https://{BLOG}/a"} for value in values]
    assert cross_check(facts) == (expected, facts)
    assert cross_check(facts[::-1])[0] == expected
