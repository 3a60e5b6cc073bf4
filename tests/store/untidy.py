"""An agent's facts about one vendor, under several names and with no policy."""

from datetime import date

from trustladder import verify

AS_OF = date(2026, 6, 1)
SITE, PAPER, BLOG = (
    "https://www.kivora.example/pricing",
    "https://vnexpress.net/k",
    "https://kivorafans.example/a",
)
PRICE, REFUND = "The Team plan costs $9 per month.", "Kivora has a money-back guarantee of 60 days."
NEWS = "Gói Nhóm của Kivora có giá 9 USD mỗi tháng."
PAGES = {
    SITE: f"# Kivora pricing\n\n{PRICE}\n\n{REFUND}",
    PAPER: f"Tại buổi họp ngày 12/05/2026, hãng công bố bảng giá.\n\n{NEWS}",
    BLOG: "Kivora Inc. has 40 stores. Kivora's revenue was $5 million. Kivora's sales were $6 million.",
}
_COLUMNS = ("id", "entity", "field", "scope", "value", "source_url", "quote")
FACTS = [
    dict(zip(_COLUMNS, row, strict=True))
    for row in [
        ("site", "Kivora", "Monthly price", "Team", "$9", SITE, PRICE),
        ("news", "Kivora", "giá hàng tháng", "gói Nhóm", "9 USD", PAPER, NEWS),
        ("stores", "Kivora Inc.", "stores", "", "40", BLOG, "Kivora Inc. has 40 stores."),
        ("revenue", "Kivora", "revenue", "", "$5 million", BLOG, "Kivora's revenue was $5 million."),
        ("sales", "Kivora", "sales", "", "$6 million", BLOG, "Kivora's sales were $6 million."),
    ]
]


def verified(policy=None):
    return verify(FACTS, PAGES, policy, offline=True, as_of=AS_OF)
