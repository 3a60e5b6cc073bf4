"""A figure of the page, written out as the value and quote of a fact."""

from collections.abc import Iterator
from dataclasses import replace

from trustladder.figures.labelled import LabelledFigure
from trustladder.languages import MODEL, listed, read
from trustladder.rules.verdict import Suggestion
from trustladder.text.figures import Figure, Quantity
from trustladder.text.span import Span

_PAID_OUT = frozenset(("#payment", "#expense", "#capex", "#repayment", "#buyback"))


def suggestions(figure: LabelledFigure, url: str, claimed: tuple[Figure, ...] = ()) -> Iterator[Suggestion]:
    """Ways to write it, the fullest first: with the scale and unit of its table, then as it stands."""
    place = figure.place
    page, quantity = place.page, place.figure
    around = place.row.span if place.row else page.layout.sentence_at(place.span.start)
    quote = " ".join(around.of(page.text).lstrip("#-*• ").replace("|", " ").split())
    written = " ".join(place.span.of(page.text).split())
    is_lent = place.table and not any(map(str.isalpha, written))
    if is_lent and isinstance(quantity, Quantity) and quantity.written and quantity.upper is None:
        quantity = _with_its_currency(quantity, claimed)
        if _is_negative(figure, claimed):
            quantity = replace(quantity, number=-abs(quantity.number))
        yield Suggestion(_in_full(quantity, page.language.code or MODEL), quote, url, place.span)
    if isinstance(quantity, Quantity) and quantity.per:
        rest = Span(place.span.start, place.sentence.in_page(place.clause).end).of(page.text)
        rest = " ".join(rest.split()) + ")" * (rest.count("(") > rest.count(")"))
        yield Suggestion(rest if len(rest) < len(written) + 40 else written, quote, url, place.span)
    if over := place.sentence.cue_before(place.tokens.start, "over"):
        yield Suggestion(f"{place.sentence.quote(over.tokens)} {written}", quote, url, place.span)
    yield Suggestion(written, quote, url, place.span)


def _is_negative(figure: LabelledFigure, claimed: tuple[Figure, ...]) -> bool:
    """Its parentheses say so, unless it is money paid out and the fact gives such sums without a sign."""
    place = figure.place
    text, start = place.page.text, place.span.start
    in_parentheses = text.startswith("(", start) or text.endswith(("(", "($", "($ "), 0, start)
    is_signed = any(isinstance(each, Quantity) and each.number < 0 for each in claimed)
    is_paid_out = any(not _PAID_OUT.isdisjoint(term.keys) for term, _ in figure.own_terms)
    return in_parentheses and (is_signed or not is_paid_out)


def _with_its_currency(quantity: Quantity, claimed: tuple[Figure, ...]) -> Quantity:
    """Statements write "$" only in a first and a last row, so the fact keeps the currency that it gave."""
    sums = (each for each in claimed if isinstance(each, Quantity) and each.unit_kind == "currency")
    ours = next(sums, None) if quantity.unit is None else None
    return replace(quantity, unit=ours.unit, unit_kind=ours.unit_kind) if ours else quantity


def _in_full(quantity: Quantity, code: str) -> str:
    terms = read("words")[code]["terms"]
    scales = {float(scale): listed(names)[0] for scale, names in terms["scale"].items()}
    number = "-" * (quantity.number < 0) + quantity.written
    unit = quantity.unit if quantity.unit_kind == "currency" else None
    words = " ".join(filter(None, (number, scales.get(float(quantity.scale)), unit)))
    return words + "%" * (quantity.unit == "%")
