"""Sentences about compared figures. Only an entry's `value` is ever said, and a withheld one has none."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from string import Formatter

from babel.numbers import format_decimal, get_currency_precision

from trustladder.languages import catalogue
from trustladder.messages import DEFAULT_LANGUAGE, say
from trustladder.reports.blocks import Line, Style, Text, followed_by
from trustladder.reports.price_terms import in_words
from trustladder.reports.wording import MOST_NAMED, ReportWording, muted, strong
from trustladder.rules.comparison.competitors import Apart, Comparison, amount
from trustladder.rules.comparison.entries import ComparedFinding, PriceTerms
from trustladder.rules.comparison.periods import movement
from trustladder.rules.finding import Finding
from trustladder.rules.labels import read_label
from trustladder.rules.ladder import worst
from trustladder.rules.urls import host_of

MOST_NAMES = 3  # competitors, sites or fields in one sentence


def brief(words: ReportWording, key: str, /, **details: object) -> str:
    """A sentence of brief.toml."""
    return say(f"brief.{key}", words.language, **details)


def filled(words: ReportWording, key: str, style: Style = Style.PLAIN, /, **parts: Line) -> list[Text]:
    """A sentence of brief.toml whose placeholders keep their own type and links."""
    line: list[Text] = []
    for literal, name, _, _ in Formatter().parse(catalogue(words.language)[f"brief.{key}"]):
        if literal.strip():
            line.append(Text(literal, style, tight=bool(line) and not literal[0].isspace()))
        line += parts[name] if name else []
    return line


def joined(lines: Iterable[Line], mark: str = ",", style: Style = Style.PLAIN) -> list[Text]:
    whole: list[Text] = []
    for line in lines:
        whole = [*followed_by(whole, mark, style), *line] if whole else [*line]
    return whole


def field_name(words: ReportWording, finding: Finding) -> str:
    """The policy's name for it in the reader's language, if it has one."""
    names = words.report.info.policy.names_of("field", finding.field or "")
    return next((each for each in names if _is_readable(words, each)), finding.field or "")


def topic(words: ReportWording, entries: Sequence[ComparedFinding]) -> tuple[str, str]:
    """What figures that are alike measure, and on which terms."""
    lead = entries[0]
    if lead.is_a_plan:
        billing = lead.basis.billing if lead.basis.billing != lead.basis.time else None
        shared = frozenset.intersection(*(each.basis.per for each in entries))
        terms = in_words(PriceTerms(lead.basis.time, shared, billing), words.language)
        return brief(words, "compared.plans"), ", ".join(filter(None, (lead.finding.period, terms)))
    named = (each for each in entries if _is_readable(words, field_name(words, each.finding)))
    finding = next(named, lead).finding
    field = field_name(words, finding)
    return field[:1].upper() + field[1:], words.qualifiers(finding)


def topic_text(words: ReportWording, entries: Sequence[ComparedFinding]) -> str:
    name, terms = topic(words, entries)
    return f"{name} ({terms})" if terms else name


def who(entry: ComparedFinding) -> str:
    plan = entry.subject.plan_name if entry.is_a_plan else ""
    return f"{entry.finding.entity} ({plan})" if plan else entry.finding.entity or ""


def figure(words: ReportWording, entry: ComparedFinding) -> Line:
    """An entry's figure, with the number that leads to its quotes."""
    assert entry.value is not None
    value = Text(entry.value, Style.STRONG, finding=words.report.number(entry.finding))
    return [value, *map(Text, worked_out(words, entry)), words.pointer(entry.finding)]


def worked_out(words: ReportWording, entry: ComparedFinding) -> list[str]:
    """A yearly price by the month, or nothing."""
    if not (entry.is_worked_out and (monthly := amount(entry)).stated):
        return []
    currency = entry.figure.unit if entry.figure else None
    step = Decimal(1).scaleb(-get_currency_precision(currency) if currency else -2)

    def written(number: Decimal) -> str:
        pattern = "#,##0" if number == int(number) or step == 1 else "#,##0.00"
        return format_decimal(number, pattern, locale=words.language)

    said = written(monthly.stated)
    if not monthly.is_open:
        said = f"≈ {said}" if monthly.stated % step else said
    elif monthly.least.is_finite() and monthly.most.is_finite():
        said = f"{written(monthly.least)}–{written(monthly.most)}"
    else:
        said = f"{'≥' if monthly.least.is_finite() else '≤'} {said}"
    return [brief(words, "worked_out", amount=f"{said} {currency or ''}".strip())]


def standing(words: ReportWording, entries: Sequence[ComparedFinding]) -> Line:
    """The weakest grade of the figures that a sentence rests on, and their sources."""
    return [words.badge(worst(*(each.finding.grade for each in entries))), *sources(words, entries)]


def sources(words: ReportWording, entries: Sequence[ComparedFinding]) -> Line:
    """The first source of every figure comes before any second one."""
    holders = sorted(
        ((place, graded) for each in entries for place, graded in enumerate(each.holders)),
        key=lambda pair: pair[0],
    )
    urls: dict[str, str] = {}
    for _, graded in holders:
        urls.setdefault(host_of(graded.fact.source_url) or words("no_url"), graded.fact.source_url)
    sites = joined(
        ([Text(host, Style.MUTED, url=urls[host])] for host in [*urls][:MOST_NAMES]), ",", Style.MUTED
    )
    more = [muted(words("more", count=len(urls) - MOST_NAMES))] * (len(urls) > MOST_NAMES)
    return filled(words, "sources", Style.MUTED, sites=[*sites, *more])


def verdict(words: ReportWording, one: Comparison) -> list[Line]:
    """Who is lowest and highest, how surely, and who is left out."""
    if not one.ranked:
        return [[strong(brief(words, "compared.cannot")), Text(left_out(words, one))]]
    badge, *sites = standing(words, [*one.lowest, *one.highest, *one.ranked])
    among = brief(words, "compared.among", count=len(one.ranked)) if one.compares else ""
    return [[*_ends(words, one), badge], [muted(among), muted(left_out(words, one)), *sites]]


def left_out(words: ReportWording, one: Comparison) -> str:
    """Those with the same reasons are named together. Empty when nobody is."""
    ranked = {each.subject.entity for each in one.ranked}
    by_reason: dict[str, list[str]] = {}
    for apart in sorted(one.apart, key=lambda each: each.entry.subject.entity in ranked):
        name = apart.entry.finding.entity or ""
        name = brief(words, "compared.a_plan", entity=name) if apart.entry.subject.entity in ranked else name
        by_reason.setdefault(", ".join(_reasons(words, apart, one)), []).append(name)
    said = "; ".join(f"{_names(words, names)} ({why})" for why, names in [*by_reason.items()][:MOST_NAMED])
    if rest := sum(map(len, [*by_reason.values()][MOST_NAMED:])):
        said += f"; {brief(words, 'others', count=rest)}"
    return said and brief(words, "compared.left_out", who=said)


def unlike(words: ReportWording, reason: str, entries: Iterable[ComparedFinding]) -> str:
    is_money = all(each.figure and each.figure.unit_kind == "currency" for each in entries)
    return brief(words, f"apart.{'currency' if reason == 'unit' and is_money else reason}")


def moved(
    words: ReportWording,
    subject: str,
    before: tuple[ComparedFinding, str],
    after: tuple[ComparedFinding, str],
) -> Line:
    """Each entry is given with when it held."""
    (old, then), (new, now) = before, after
    sentence = filled(
        words,
        f"changed.{movement(old, new)}",
        subject=[Text(subject)],
        before=[strong(old.value or ""), Text(f"({then})")],
        after=[strong(new.value or ""), Text(f"({now})"), words.pointer(new.finding)],
    )
    return [*sentence, *standing(words, [new, old])]


def timeless(words: ReportWording, entry: ComparedFinding) -> str:
    """A finding's name without its period."""
    finding = entry.finding
    return " · ".join(
        filter(None, (finding.entity, field_name(words, finding), finding.scope, words.terms(finding)))
    )


def _is_readable(words: ReportWording, name: str) -> bool:
    return (read_label(name).language.code or DEFAULT_LANGUAGE) == words.language


def _ends(words: ReportWording, one: Comparison) -> Iterator[Text]:
    def named(key: str, entries: Sequence[ComparedFinding]) -> Line:
        names = [strong(_names(words, list(map(who, entries))))]
        return filled(words, f"compared.{key}", who=names, value=figure(words, entries[0]))

    if not one.compares:
        yield from (strong(brief(words, "compared.cannot")), *named("only", one.ranked))
        return
    if len(one.lowest) == len(one.ranked):
        yield from named("level", one.ranked)
        return
    for key, end in (("lowest", one.lowest), ("highest", one.highest)):
        yield from named(key, end) if end else [Text(brief(words, f"compared.no_{key}"))]
    if not (one.lowest and one.highest):
        near = [*one.ranked[:2] * (not one.lowest), *one.ranked[-2:] * (not one.highest)]
        bounds = [each for each in one.ranked if amount(each).is_open]
        doubtful = [*dict.fromkeys([*near, *bounds])][: MOST_NAMES + 1]
        values = ([Text(who(each)), *figure(words, each)] for each in one.ranked if each in doubtful)
        why = "undercut" if one.lowest and one.may_be_undercut(one.ranked[-1]) else "overlap"
        yield from filled(words, f"compared.{why}", values=joined(values, ";"))


def _reasons(words: ReportWording, apart: Apart, one: Comparison) -> Iterator[str]:
    entry = apart.entry
    for reason in apart.reasons:
        said = unlike(words, reason, [entry, one.lead])
        theirs = {
            "period": entry.finding.period,
            "scope": entry.subject.plan_name,
            "unit": entry.figure and entry.figure.unit_kind == "currency" and entry.basis.unit,
            "per": in_words(PriceTerms(None, entry.basis.per, None), words.language),
        }.get(reason)
        yield f"{said}: {theirs}" if theirs else said


def _names(words: ReportWording, names: Sequence[str]) -> str:
    if len(names) > MOST_NAMES:
        names = [*names[: MOST_NAMES - 1], brief(words, "others", count=len(names) - MOST_NAMES + 1)]
    return brief(words, "and", some=", ".join(names[:-1]), last=names[-1]) if names[1:] else names[0]
