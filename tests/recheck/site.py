"""A competitor's site and a newspaper on loopback, and a stored run that cites them."""

from datetime import date, timedelta

from trustladder import services, verify

FEE = "Ví Y thu phí rút {} cho mỗi giao dịch về ngân hàng."
LAST_WEEK = date.today() - timedelta(days=7)
POLICY = {"press": ["news.example"], "entities": {"Ví Y": {"official": ["127.0.0.1"]}}}
NEWS = {
    "url": "https://news.example/y",
    "text": "Theo khảo sát của phóng viên, người dùng Ví Y trả phí rút 2.000đ mỗi lần.",
    "published": LAST_WEEK.isoformat(),
}


def page(fee="2.000đ", more=""):
    return f"<h1>Biểu phí Ví Y</h1><p>{FEE.format(fee)} {more}</p><p>Tổng đài hỗ trợ mở cửa cả tuần.</p>"


def fact(id, url, quote, value="2.000đ"):
    return {"id": id, "entity": "Ví Y", "field": "phí rút", "value": value, "source_url": url, "quote": quote}


def study(store, url, *, quote=None, value="2.000đ", offline=False, more=()):
    facts = [
        fact("site", url, quote or FEE.format(value), value),
        fact("news", NEWS["url"], NEWS["text"]),
        *more,
    ]
    run = verify(facts, [NEWS], POLICY, offline, LAST_WEEK, allow_private=True)
    return services.save_run(store, run, label="fees", offline=offline)
