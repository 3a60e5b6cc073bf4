"""Invented vendors, each of whose facts stands on a page of its own."""

from datetime import date

from trustladder.pipeline import verify

AS_OF = date(2026, 6, 30)


def said(entity, field, value, scope="", period="", *, site=None, reads=None, published="2026-06-01"):
    """By default on the vendor's own site. The page `reads` the value unless told otherwise."""
    name = " ".join(filter(None, (entity, scope, field, period and f"for {period}")))
    fact = {"entity": entity, "field": field, "value": value, "scope": scope, "period": period}
    text = f"{name}: {reads or value}"
    if site:  # in words of its own, or it would be a reprint
        text = f"Our reporter was told that the {field} of {entity} {scope} stands at {reads or value}."
    return fact | {"quote": text, "site": site or f"{entity.lower()}.example", "published": published}


def verified(*facts, **policy):
    cited = [each | {"source_url": f"https://{each['site']}/{n}"} for n, each in enumerate(facts)]
    pages = [
        {"url": each["source_url"], "text": each["quote"], "published": each["published"]} for each in cited
    ]
    entities = {each["entity"]: {"official": [f"{each['entity'].lower()}.example"]} for each in facts}
    policy = {"press": ["news.example"], "entities": entities} | policy
    return verify(cited, pages, policy, offline=True, as_of=AS_OF)


def crowded():
    """More comparisons than a page holds. The first fact is High."""
    prices = {"Acme": 10, "Bolt": 20, "Cirro": 40}
    facts = [said(name, "price", f"${price}/month", "Team") for name, price in prices.items()]
    facts.append(said("Acme", "price", "$10/month", "Team", site="news.example"))
    fields = "revenue, profit, assets, debt, inventory, capex, cash, dividends, equity, tax, rent, wages"
    facts += [
        said(name, field, f"${price + 100 * year} million", period=f"202{year}")
        for name, price in prices.items()
        for field in fields.split(", ")
        for year in (4, 5)
    ]
    return verified(*facts)
