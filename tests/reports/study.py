"""A small study with every grade and a conflict, and one whose every field is hostile."""

from datetime import date

from trustladder import services
from trustladder.pipeline import verify

AS_OF = date(2026, 6, 30)
POLICY = {"press": ["news.example"], "entities": {"Ví Y": {"official": ["y.example"]}}}
OWN, NEWS = "https://y.example/phi", "https://news.example/vi-y"
BLOG, FORUM = "https://blog.example/z", "https://forum.example/z"
PAGES = {
    OWN: "Ví Y thu phí rút 2.000đ mỗi lần.\n\nHạn mức ngày của Ví Y là 50 triệu đồng.",
    NEWS: "Theo khảo sát của phóng viên, phí rút của Ví Y hiện ở mức 2.000đ.",
    BLOG: "Mình thấy phí rút của Ví Z là 3.000đ.",
    FORUM: "Hôm qua tôi dùng thử, Ví Z lấy phí rút 4.000đ.",
}
SOURCES = [{"url": url, "text": text, "published": "2026-06-01"} for url, text in PAGES.items()]
FACTS = [
    dict(zip(("id", "entity", "field", "value", "source_url", "quote"), row, strict=True))
    for row in [
        ("official", "Ví Y", "phí rút", "2.000đ", OWN, "Ví Y thu phí rút 2.000đ mỗi lần."),
        ("press", "Ví Y", "phí rút", "2.000đ", NEWS, PAGES[NEWS]),
        ("alone", "Ví Y", "hạn mức ngày", "50 triệu đồng", OWN, "Hạn mức ngày của Ví Y là 50 triệu đồng."),
        ("blog", "Ví Z", "phí rút", "3.000đ", BLOG, PAGES[BLOG]),
        ("forum", "Ví Z", "phí rút", "4.000đ", FORUM, PAGES[FORUM]),
        ("invented", "Ví Y", "hoàn tiền", "77%", OWN, "Ví Y hoàn tiền 77% cho mọi đơn hàng."),
        ("unquoted", "Ví Y", "số người dùng", "9 triệu", OWN, ""),
    ]
]

HOSTILE = (
    "=1+1 ![x](https://pixel.example/a.png) <img src=https://pixel.example/b.png> [go](javascript:alert(1)) "
    "$5 and $6 **b** _i_ `c` a|b ~~s~~ [red]r[/red] \x1b[2J\ufffe;=2+2"
)
HOSTILE_FACTS = [
    dict.fromkeys(("id", "entity", "field", "value", "quote", "agent"), HOSTILE)
    | {"source_url": "javascript:alert(1)"},
    {"id": "page", "entity": HOSTILE, "value": "@SUM(A1)", "quote": HOSTILE}
    | {"source_url": 'https://y.example/a)"><b>(x'},
]


def save(store, facts=FACTS, policy=POLICY, label="facts.csv"):
    run = verify(facts, sources=SOURCES, policy=policy, offline=True, as_of=AS_OF)
    return services.save_run(store, run, label=label, offline=True)


def save_hostile(store):
    run_id = save(store, FACTS + HOSTILE_FACTS, label=HOSTILE)
    services.recommend(store, run_id, f"{HOSTILE}\n# heading\n1. item", ["official"], by=HOSTILE)
    decide(store, run_id, "invented", services.Reject(), by=HOSTILE, note=HOSTILE)
    return run_id


def decide(store, run_id, fact_id, choice, by="Lan", note="Checked by phone"):
    item = services.open_item(store, run_id, services.fact_item(fact_id))
    return services.decide(store, run_id, item.id, choice, by=by, note=note, version=item.version)
