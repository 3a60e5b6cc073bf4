"""The errors that a drill plants. Each gives None where it cannot be sure that the result is wrong."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from random import Random
from urllib.parse import urljoin

from trustladder.drill.neighbours import neighbouring_rival, neighbouring_row, neighbouring_year
from trustladder.drill.originals import Copy, Original
from trustladder.rules.labels import period_named
from trustladder.rules.urls import source_key, web_address
from trustladder.text.figures import agree
from trustladder.text.layout import Layout
from trustladder.text.span import Span
from trustladder.text.words import name_key

Plant = Callable[[Original, Random], Copy | None]

_TRIES = 20
_SENTENCE_WORDS = range(6, 60)


def no_quote(original: Original, rng: Random) -> Copy | None:
    return original.copy(quote=rng.choice(["", original.phrases["no_quote"]]))


def invented_url(original: Original, rng: Random) -> Copy | None:
    slug = name_key(original.fact.field or "news").replace(" ", "-")
    url = urljoin(web_address(original.fact.source_url) or "", f"/{slug}-{rng.randrange(10**6)}.html")
    return None if source_key(url) in original.material.run.snapshots else original.copy(source_url=url)


def invented_quote(original: Original, rng: Random) -> Copy | None:
    if not (changed := changed_value(original, rng)):
        return None
    value = changed.fact.value
    quote = rng.choice(original.phrases["invented_quote"]).format(statement=original.statement(value))
    return None if original.source_says(quote) else original.copy(value=value, quote=quote)


def changed_digit(original: Original, rng: Random) -> Copy | None:
    """The fact with one digit changed, in the value and in the quote alike."""
    if original.number is None or not (digits := _other_digits(original, original.number, rng)):
        return None
    value, quote = original.value, original.read(original.fact.quote)
    if value.bases[original.number] not in quote.bases:
        return None
    at = quote.bases.index(value.bases[original.number])
    return original.copy(
        value=_put(value.text, value.span(_one(original.number)), digits),
        quote=_put(quote.text, quote.span(_one(at)), digits),
    )


def changed_value(original: Original, rng: Random) -> Copy | None:
    """The fact with another value under its true quote."""
    if original.number is None or not (digits := _other_digits(original, original.number, rng)):
        return None
    return original.copy(value=_put(original.value.text, original.value.span(_one(original.number)), digits))


def changed_unit(original: Original, rng: Random) -> Copy | None:
    """The fact with another unit, where the quote spells its own out: else either might be right."""
    value, others = original.value, original.phrases["units"]
    quoted = original.read(original.fact.quote).bases
    units = [at for at in original.amount if value.tokens[at].lower() in others and value.bases[at] in quoted]
    if not units:
        return None
    at = rng.choice(units)
    changed = _put(value.text, value.span(_one(at)), others[value.tokens[at].lower()])
    return None if original.source_says(changed) else original.copy(value=changed)


def dropped_negation(original: Original, rng: Random) -> Copy | None:
    """A quote without its negation. Few facts have one, so any sentence of the source will do."""
    if not (found := _negated_sentence(original, rng)):
        return None
    _, opposite = found
    return _stating(original, opposite, quote=opposite)


def reversed_value(original: Original, rng: Random) -> Copy | None:
    """The quote keeps its negation and the value drops it."""
    if not (found := _negated_sentence(original, rng)):
        return None
    sentence, opposite = found
    return _stating(original, opposite, quote=sentence)


def wrong_source(original: Original, rng: Random) -> Copy | None:
    material, value = original.material, original.value
    sign = value.text if original.number is None else value.tokens[original.number]
    for other in rng.choices(material.originals, k=_TRIES):
        if not any(material.says(other.source, words) for words in (sign, original.fact.quote)):
            return original.copy(source_url=other.fact.source_url)
    return None


def rival_figure(original: Original, rng: Random) -> Copy | None:
    """A rival's true quote and figure under this entity's name, where its own is known to differ."""
    own, entity = original.graded.verdict.figures, original.fact.entity
    if not (own and entity and original.fact.field):
        return None
    for rival in rng.choices(original.material.about_the_same(original), k=_TRIES):
        theirs = rival.graded.verdict.figures
        is_rival = rival.fact.entity and rival.finding is not original.finding
        if is_rival and theirs and not any(agree(one, other) for one in own for other in theirs):
            return rival.copy(entity=entity)
    return None


def old_date(original: Original, rng: Random) -> Copy | None:
    """The same page, published too long ago. A figure about a period is history, and does not age."""
    run = original.material.run
    age = run.policy.fresh_days_for(original.fact.field) + rng.randrange(1, 1000)
    if original.fact.period or age >= run.as_of.toordinal():
        return None
    return Copy(original.fact, published=run.as_of - timedelta(age))


def wrong_period(original: Original, rng: Random) -> Copy | None:
    """An old figure passed off as a later year's."""
    label = original.fact.period or ""
    period = period_named(label)
    if not (period and period.year and str(period.year) in label and original.source_says(str(period.year))):
        return None
    later = str(period.year + rng.randrange(1, 3))
    digits = original.fact.value if original.number is None else original.value.tokens[original.number]
    may_hold_then_too = original.source_says(later) and original.source.text.count(digits) != 1
    if may_hold_then_too or str(period.year) in original.fact.value:
        return None
    return original.copy(period=label.replace(str(period.year), later))


def added_claim(original: Original, rng: Random) -> Copy | None:
    """Value, quote and URL are true, and the claim goes further."""
    sign, claim = rng.choice(list(original.phrases["added_claim"].items()))
    if original.source_says(sign):
        return None
    return original.copy(claim=claim.format(statement=original.statement()))


def denied_claim(original: Original, rng: Random) -> Copy | None:
    """Value, quote and URL are true, and the claim says the opposite."""
    return original.copy(claim=rng.choice(original.phrases["denied"]).format(statement=original.statement()))


ERRORS: tuple[Plant, ...] = (
    no_quote,
    invented_url,
    invented_quote,
    changed_digit,
    changed_value,
    changed_unit,
    dropped_negation,
    reversed_value,
    wrong_source,
    rival_figure,
    neighbouring_year,
    neighbouring_row,
    neighbouring_rival,
    old_date,
    wrong_period,
    added_claim,
    denied_claim,
)


def _other_digits(original: Original, number: int, rng: Random) -> str | None:
    """A number that the source does not have. Its first digit changes, so no rounding can explain it."""
    digits = original.value.tokens[number]
    if not (first := re.search("[1-9]", digits)):
        return None
    others = (_put(digits, Span(*first.span()), digit) for digit in rng.sample("123456789", 9))
    unseen = (other for other in others if other != digits and not original.source_says(other))
    return next((other for other in unseen if not _rounds_a_quoted_figure(original, other)), None)


def _rounds_a_quoted_figure(original: Original, digits: str) -> bool:
    """A changed "3 triệu" may be a fair reading of another figure in the same quote, 2.980.000."""
    leading = _leading(digits)
    quote = original.read(original.fact.quote)
    quoted = (_leading(quote.tokens[at]) for at in range(len(quote)) if quote.is_number(at))
    return any(abs(leading - other) <= 0.05 * other for other in quoted)


def _leading(digits: str) -> float:
    """Whatever its scale: 0.298 for 2.980.000."""
    return float("0." + re.sub(r"\D", "", digits).lstrip("0"))


def _negated_sentence(original: Original, rng: Random) -> tuple[str, str] | None:
    """A statement of the source with one negation, and the same without it."""
    text, opposites = original.source.text, original.phrases["negations"]
    # With words after it: at a sentence's end it asks a question or closes an idiom.
    places = [found.start() for found in re.finditer(rf"(?<= )(?:{'|'.join(opposites)})(?= \w+ \w)", text)]
    layout = Layout(text)
    for place in rng.sample(places, min(len(places), _TRIES)):
        sentence = original.read(layout.sentence_at(place).of(text))
        negations = sentence.cues_of("negation")
        if len(negations) != 1 or len(sentence) not in _SENTENCE_WORDS or set("?|") & set(sentence.text):
            continue
        span = sentence.span(negations[0].tokens)
        if span.of(sentence.text) in opposites:
            opposite = _put(sentence.text, span, opposites[span.of(sentence.text)])
            if not original.source_says(opposite):
                return sentence.text, opposite
    return None


def _stating(original: Original, value: str, quote: str) -> Copy:
    """A fact about no entity or field, so that only its negation can give it away."""
    fact = replace(original.fact, entity=None, field=None, period=None, scope=None, claim=None)
    return Copy(replace(fact, value=value, quote=quote))


def _one(token: int) -> range:
    return range(token, token + 1)


def _put(text: str, span: Span, words: str) -> str:
    return re.sub("  +", " ", text[: span.start] + words + text[span.end :])
