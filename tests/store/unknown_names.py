"""A report that calls the float "stored balances", which no glossary knows."""

REPORT, OUTLOOK, PAPER = "https://kivora.example/2025", "https://kivora.example/plan", "https://bao.example/k"
POLICY = {"press": ["bao.example"], "entities": {"Kivora": {"official": ["kivora.example"]}}}
BALANCES = "Stored balances | $40 million | $31 million"
REVENUE = "Revenue | $90 million | $70 million"
PAGES = {
    REPORT: "# Kivora annual report\n\n"
    f"| Item | 2025 | 2024 |\n|---|---|---|\n| {BALANCES} |\n| {REVENUE} |\n",
    OUTLOOK: "Kivora's stored balances were up to $22 million in 2023.",
    PAPER: "Kivora's float was $40 million in 2025.",
}


def fact(id, value, period, quote=BALANCES, url=REPORT, field="float"):
    about = {"entity": "Kivora", "field": field, "period": period}
    return {"id": id, "value": value, "quote": quote, "source_url": url, **about}


NOW, BEFORE = fact("now", "$40 million", "2025"), fact("before", "$31 million", "2024")
CLIPPED = fact("clipped", "$22 million", "2023", PAGES[OUTLOOK], OUTLOOK)
WITNESS = fact("witness", "$40 million", "2025", PAGES[PAPER], PAPER)
LAST_YEARS = fact("slip", "$70 million", "2025", REVENUE, field="revenue")
