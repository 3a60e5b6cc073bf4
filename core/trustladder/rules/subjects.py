"""What a fact is about, whatever words it uses: "Giá gói Team hàng tháng" and "Price per month" of "Team"."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from trustladder.figures.glossary import bare_stem, loosely_named, sort_of
from trustladder.figures.terms import Term, terms_in
from trustladder.rules.fact import GroundedFact
from trustladder.rules.labels import period_named, read_label
from trustladder.rules.policy import Policy
from trustladder.text.figures import TIMES, Quantity
from trustladder.text.language import keys_of
from trustladder.text.passage import Passage
from trustladder.text.words import base, name_key

PRICE = "price"
_CAMEL = re.compile(r"(?<=[a-z]{3})(?=[A-Z][a-z])")
_SIGNS = re.compile("[+#<>≤≥]")
_DIRECTION = re.compile(r"[/–—→]|\s-\s")
_BILLING = {"billed_monthly": "month", "billed_yearly": "year"}
_TIMES = {"daily": "day", "weekly": "week", "monthly": "month", "quarterly": "quarter", "yearly": "year"}
_SAY_NOTHING = frozenset(("total", "count"))
_OF_A_PLAN = frozenset((PRICE, "fee", "subscription", "package"))  # what a plan costs, under any of these


@dataclass(frozen=True, slots=True)
class Subject:
    """Keys, equal for the same thing. None is for showing, apart from `plan_name`."""

    entity: str
    measure: str
    plan: str  # or region, or kind of customer
    period: str
    time: str | None = None  # "month" in "per month"
    units: frozenset[str] = frozenset()  # "user" in "per user"; only a price has any
    billing: str | None = None  # "month" or "year"; only a price has one
    plan_name: str = ""
    is_price: bool = False
    names_a_time: bool = False  # its labels do, and not only its value


class _Label(NamedTuple):
    """A field, scope or value, taken apart."""

    terms: list[Term]  # what is left of it
    time: str | None
    units: frozenset[str]
    billing: str | None
    period: str


def subject_of(
    fact: GroundedFact, policy: Policy, plans: Collection[str] = (), has_figures: bool = True
) -> Subject:
    """`plans` has the keys of the plans that other facts name, which may stand in a field as a bare word.

    A value that is known to have no figure has no rate either, and need not be read for one.
    """
    entity = policy.entity_name(fact.entity or "")
    field, scope = policy.field_name(fact.field or ""), policy.scope_name(fact.scope or "")
    subject = _of_labels(entity, field, scope, fact.period or "", frozenset(plans))
    if subject.is_price:
        return _with_value(subject, fact.value)
    time = None if subject.time or not has_figures else _time_of(_rate_of(fact.value))
    return replace(subject, time=time) if time else subject


def entity_key(name: str) -> str:
    return name_key(name).replace(" ", "")


@lru_cache(maxsize=4096)
def short_key(name: str) -> str:
    """A competitor's key without words such as "Inc." or "Công ty"."""
    terms = terms_in(passage := read_label(name), passage.language)
    return "".join(_words([term for term in terms if not term.marked("company")])) or entity_key(name)


def period_key(label: str) -> str:
    """One key for "Q3 2026" and "Quý III/2026", but another for "Q3 2026 (dự kiến)"."""
    if not (period := period_named(label)):
        return name_key(label)
    words = read_label(label)
    rest = [base for index, base in enumerate(words.bases) if index not in words.periods[0].tokens]
    return " ".join([f"{period.year}-{period.first_month}-{period.last_month}-{period.day or ''}", *rest])


@lru_cache(maxsize=4096)
def _of_labels(entity: str, field: str, scope: str, period: str, plans: frozenset[str]) -> Subject:
    named = _read(_CAMEL.sub(" ", field))
    terms = _without(named.terms, read_label(entity).bases)
    is_price = any(_is_a_price(term) for term in terms)
    scoped = _read(scope) if is_price else _Label(_terms(read_label(scope)), None, frozenset(), None, "")
    plan = _without_its_kind(scoped.terms)
    in_field = _plan_among(terms, plans | {_plan_key(plan)}, is_price)
    plan += [term for term in _without_its_kind(in_field) if _plan_key([term]) not in _words(plan)]
    rest = [term for term in terms if term not in in_field and not (is_price and term.marked("scope"))]
    is_sold_as_a_plan = bool(plan) and (
        bool(named.time) or any(_is_a_plans(term) for term in (*scoped.terms, *terms))
    )
    keys = [key for term in rest for key in _keys(term, is_sold_as_a_plan)]
    if is_sold_as_a_plan and _OF_A_PLAN.issuperset(keys) and not {PRICE, "fee"}.isdisjoint(keys):
        keys = [PRICE]
    if not is_price:
        keys += [f"/{unit}" for unit in named.units]
        keys = [
            key for key in keys if key not in _SAY_NOTHING and (key, "trial" in keys) != ("duration", True)
        ] or keys
    periods = dict.fromkeys(filter(None, (period_key(period), named.period, scoped.period)))
    signs = "".join(_SIGNS.findall(field + scope))
    return Subject(
        entity_key(entity),
        _key(keys, rest, field) or name_key(field),
        _key(_words(plan), plan, scope) + signs,
        " ".join(periods),
        named.time,
        named.units | scoped.units if is_price else frozenset(),
        named.billing or scoped.billing or scoped.time,
        " ".join(word for term in plan for word in term.words) + "+" * signs.count("+"),
        is_price,
        bool(named.time or scoped.time),
    )


def _without_its_kind(terms: Sequence[Term]) -> list[Term]:
    """The "Team plan" is "Team", but "Tier 1" is not "Region 1"."""
    own = [term for term in terms if not term.marked("scope")]
    return own if not own or any(term.words[0].isalpha() for term in own) else list(terms)


def _is_a_plans(term: Term) -> bool:
    return (
        term.marked("scope") or "subscription" in term.concepts or _plan_key([term]) in keys_of("plan_names")
    )


def _with_value(subject: Subject, value: str) -> Subject:
    """An "annual price" of $8 a month is billed by the year."""
    rate, said = _rate_of(value), _read(value) if value.count(" ") > 1 else None
    time = _time_of(rate) or subject.time
    billing = (
        subject.billing or (said and said.billing) or ("year" if "year" in (time, subject.time) else None)
    )
    subject = replace(subject, time=time, units=subject.units | (rate - TIMES - {"use"}), billing=billing)
    if said and not subject.plan and any(term.marked("scope") for term in said.terms):
        plan = [term for term in _plan_among(said.terms, frozenset(), False) if not term.marked("scope")]
        return replace(subject, plan=_plan_key(plan), plan_name=" ".join(" ".join(t.words) for t in plan))
    return subject


def _rate_of(value: str) -> frozenset[str]:
    amounts = [] if value.rstrip()[-1:].isdecimal() else read_label(value).amounts
    return frozenset(first.per if amounts and isinstance(first := amounts[0].meaning, Quantity) else ())


def _time_of(rate: frozenset[str]) -> str | None:
    return min(rate & TIMES, default=None)


@lru_cache(maxsize=4096)
def _read(label: str) -> _Label:
    passage = read_label(label)
    terms, times, units, billing, taken = _terms(passage), [], set(), None, set[int]()
    for term in terms:
        if len(term.senses) == 1 and (paid := term.concepts & _BILLING.keys()):
            billing = _BILLING[min(paid)]
            taken.update(term.tokens)
    for tokens, unit in _rates(passage, terms):
        if taken.isdisjoint(tokens):
            times.append(unit) if unit in TIMES else units.add(unit)
            taken.update(tokens)
    times += [
        _TIMES[each] for term in terms if len(term.concepts) > 1 for each in term.concepts & _TIMES.keys()
    ]
    dated = passage.periods[0].tokens if period_named(label) else range(0)
    taken.update(dated)
    if any(PRICE in term.concepts for term in terms):  # "price (USD)" only says how its value is written
        currencies = (hit for hit in passage.terms if "currency" in hit.meaning)
        taken.update(*(hit.tokens for hit in currencies if "(" in passage.gap(hit.start)))
    left = [term for term in terms if not taken.issuperset(term.tokens)]
    period = period_key(passage.quote(dated)) if dated else ""
    return _Label(
        left,
        next(iter(times), None),
        frozenset(units),
        billing,
        period,
    )


def _terms(passage: Passage) -> list[Term]:
    return [
        term
        for term in terms_in(passage, passage.language)
        if _plan_key([term]) not in keys_of("optional_in_names")
    ]


def _rates(passage: Passage, terms: Sequence[Term]) -> Iterator[tuple[range, str]]:
    """ "Monthly", "per user", "/mo", and the "tháng" of "giá tháng"."""
    pers = {hit.stop: hit.start for hit in passage.terms if "per_word" in hit.meaning}
    last = {term.stop: term for term in terms}
    is_priced = any(map(_is_a_price, terms))
    for hit in passage.terms:
        measure = hit.meaning.get("measure")
        is_after_per = hit.start in pers or "/" in passage.gap(hit.start)
        closes = hit.stop == len(passage) and hit.start in last and (is_priced or last[hit.start].is_specific)
        if rate := hit.meaning.get("rate"):
            yield hit.tokens, rate
        elif is_after_per and (unit := measure or (is_priced and hit.meaning.get("each"))):
            yield range(pers.get(hit.start, hit.start), hit.stop), unit
        elif measure in TIMES and closes and not passage.amounts and passage.bases[-1][-1] != "s":
            yield hit.tokens, str(measure)


def _without(terms: list[Term], name: Sequence[str]) -> list[Term]:
    """ "Acme revenue" is Acme's "revenue"."""
    for start in range(len(terms)):
        for stop in range(start + 1, min(start + len(name), len(terms)) + 1):
            if _words(terms[start:stop]) == list(name) and stop - start < len(terms):
                return terms[:start] + terms[stop:]
    return terms


def _plan_among(terms: Sequence[Term], plans: frozenset[str], is_price: bool) -> list[Term]:
    """The words that name a plan, and a "plan" or "gói" beside them."""
    found = []
    for place, term in enumerate(terms):
        beside = [other for other in terms[max(place - 1, 0) : place + 2] if other.marked("scope")]
        key, is_word = _plan_key([term]), term.words[0].isalpha() and not term.marked("scope")
        is_known = key in plans or (key in keys_of("plan_names") and (beside or is_price))
        if is_word and (is_known or (beside and term.words[0].istitle())) and not _is_a_measure(term):
            found += [term, *beside]
    return list(dict.fromkeys(found))


def _is_a_measure(term: Term) -> bool:
    return term.is_specific and _plan_key([term]) not in keys_of("plan_names") and "free" not in term.concepts


def _is_a_price(term: Term) -> bool:
    """ "Cost" may be one. "Giảm giá" is a discount."""
    measures = {each for each in term.concepts if sort_of(each) == "measures"}
    return not measures.isdisjoint((PRICE, "fee")) and measures <= {PRICE, "fee", "expense"}


def _keys(term: Term, has_plan: bool) -> list[str]:
    """A word of several senses is only the same as itself."""
    senses = (
        [sense for sense in term.senses if sense <= _OF_A_PLAN]
        if has_plan and _is_of_a_plan(term)
        else term.senses
    )
    if not term.concepts.isdisjoint(loosely_named()):
        senses = ()
    if len(senses) == 1 or (_is_a_price(term) and "expense" not in term.concepts):
        return sorted((senses[0] if len(senses) == 1 else term.concepts & {PRICE, "fee"}) - _TIMES.keys())
    return [f"={bare_stem(word)}" for word in term.words]


def _is_of_a_plan(term: Term) -> bool:
    return _is_a_price(term) or "subscription" in term.concepts


def _plan_key(terms: Sequence[Term]) -> str:
    """By its words alone: the glossary's synonyms "Business" and "Enterprise" are two plans."""
    return _key(_words(terms), terms, "")


def _words(terms: Sequence[Term]) -> list[str]:
    return [base(word) for term in terms for word in term.words]


def _key(words: Sequence[str], terms: Sequence[Term], label: str) -> str:
    """Word order counts only in a direction, a ratio or a number: "Huế đi Vinh", "debt/equity", "1 to 5"."""
    capitals = "".join("A" if word[0].isupper() else "a" for term in terms for word in term.words)
    is_ordered = (
        _DIRECTION.search(label)
        or re.search("Aa+A", capitals)
        or any(
            term.marked("from", "span", "comparison", "function") or not term.words[0].isalpha()
            for term in terms
        )
    )
    return " ".join(words if is_ordered else sorted(words))
