"""What a sentence or a row claims, as facts that still lack a source and a quote."""

import re
from dataclasses import dataclass, field, replace

from trustladder.auditing.claimed_figures import figures_stated, read_claim
from trustladder.auditing.words import names_of
from trustladder.inputs.cited.report import CitedSentence, Part
from trustladder.inputs.cited.sentences import states_a_figure
from trustladder.rules.fact import GroundedFact
from trustladder.rules.labels import period_named
from trustladder.rules.policy import Policy
from trustladder.text.passage import Passage
from trustladder.text.wording import content_words
from trustladder.text.words import name_key

_SHORTEST_PART = 3  # content words


@dataclass(frozen=True)
class Claim:
    fact: GroundedFact
    urls: tuple[str, ...]  # any of which may bear it out
    is_cited: bool
    sentence: CitedSentence = field(compare=False)


def whole(sentence: CitedSentence, policy: Policy) -> Claim:
    return _claim(str(sentence.number), sentence.text, sentence.urls, sentence, policy)


def pieces(sentence: CitedSentence, policy: Policy) -> list[Claim]:
    """A sentence with several sources, cut at its citations."""
    if len(sentence.urls) + len(sentence.lost) < 2:
        return []
    parts = _merged([*sentence.parts]) if not sentence.borrowed else []
    if len(parts) < 2:
        return []
    claims = [
        _claim(f"{sentence.number}.{place}", part.text.strip(",; "), part.urls, sentence, policy)
        for place, part in enumerate(parts, 1)
    ]
    # "…and earns $5" is still about whoever the sentence began with.
    subject = claims[0].fact.entity or _first_name(sentence.text)
    return [
        each if _first_name(each.fact.value) else replace(each, fact=replace(each.fact, entity=subject))
        for each in claims
    ]


def figures(claim: Claim) -> list[Claim]:
    """Each figure of a sentence or a part, as a fact with its own labels."""
    stated = figures_stated(claim.fact.value)
    if claim.fact.value != claim.fact.claim or len(stated) != len(read_claim(claim.fact.value).amounts):
        return []
    ids = [f"{claim.fact.id}.{place}" for place in range(1, len(stated) + 1)]
    return [
        replace(claim, fact=replace(each.as_fact(claim.fact), id=id if stated[1:] else claim.fact.id))
        for each, id in zip(stated, ids, strict=True)
    ]


def cells(row: CitedSentence, policy: Policy) -> list[Claim]:
    """Each cell with a figure or a citation, about its row's label and its column's header."""
    filled = [(column, cell) for column, cell in enumerate(row.parts, 1) if re.search(r"\w", cell.text)]
    label = filled[0][1].text if filled and not _is_an_amount(filled[0][1].text) else ""
    stated = filled[bool(label) :]
    wanted = [(column, cell) for column, cell in stated if cell.is_cited or states_a_figure(cell.text)]
    claims = []
    for column, cell in wanted or stated:
        entity, field = label, cell.header
        if _entity_in(field, policy) and not _entity_in(entity, policy):  # competitors across the top
            entity, field = field, entity
        period = next((each for each in (field, entity) if _is_a_period(each)), None)
        fact = GroundedFact(
            cell.text,
            "",
            "",
            id=f"{row.number}.{column}",
            entity=entity if entity and entity != period else None,
            field=field if field and field != period else None,
            period=period,
            claim=f"{', '.join(filter(None, (label, cell.header)))}: {cell.text}".lstrip(": "),
        )
        claims.append(Claim(fact, cell.urls if cell.is_cited else row.urls, row.is_cited, row))
    return claims or [whole(row, policy)]


def _claim(id: str, text: str, urls: tuple[str, ...], sentence: CitedSentence, policy: Policy) -> Claim:
    return Claim(
        GroundedFact(text, "", "", id, _entity_in(text, policy), claim=text),
        urls,
        sentence.is_cited,
        sentence,
    )


def _entity_in(text: str, policy: Policy) -> str | None:
    """The policy's entity, where the text names exactly one: its own site is then official."""
    words = f" {name_key(text)} "
    named = [
        name
        for name, rules in policy.entities.items()
        if any(f" {name_key(alias)} " in words for alias in (name, *rules.aliases))
    ]
    return named[0] if len(named) == 1 else None


def _merged(parts: list[Part]) -> list[Part]:
    """Each part must cite something and say something; the others join a neighbour."""

    def stands(part: Part) -> bool:
        says = states_a_figure(part.text) or len(content_words(Passage(part.text))) >= _SHORTEST_PART
        return part.is_cited and says

    merged: list[Part] = []
    for part in parts:
        if merged and not (stands(part) and stands(merged[-1])):
            last = merged.pop()
            gap = " " * bool(re.match(r"[^.,;:!?)]", part.text))
            part = Part(last.text + gap + part.text, last.urls + part.urls, last.lost + part.lost)
        merged.append(part)
    return merged


def _first_name(text: str) -> str | None:
    wording = read_claim(text)
    return next(map(wording.passage.quote, names_of(wording)), None)


def _is_an_amount(text: str) -> bool:
    passage = Passage(text)
    return any(len(hit.tokens) == len(passage) for hit in passage.amounts)


def _is_a_period(text: str) -> bool:
    passage = Passage(text)
    return period_named(text) is not None and any(
        len(hit.tokens) >= len(passage) - 1 for hit in passage.periods
    )
