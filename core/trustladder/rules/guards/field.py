"""Is the figure the fact's field, or another that the policy or the run knows?"""

from itertools import chain

from trustladder.rules.fact import GroundedFact
from trustladder.rules.guards.binding import in_passages, in_sentence, in_titles, is_part_of, rival
from trustladder.rules.known import Known, count_in, kind_of, read_label
from trustladder.text.figures import Quantity, is_large_sum
from trustladder.text.language import concepts
from trustladder.text.passage import Passage
from trustladder.text.phrases import Hit
from trustladder.text.place import Place
from trustladder.text.wording import content_words, where_said
from trustladder.text.words import name_key

_MONEY_CONCEPTS = (None, "revenue", "price", "profit")


def other_field(fact: GroundedFact, place: Place, known: Known) -> str | None:
    if place.figure is None:
        return None
    ours, kind = name_key(known.policy.field_name(fact.field or "")), kind_of(place.figure)

    if words := _sum_of_another_sort(fact, ours, place):
        return words

    def fields(passage: Passage) -> list[Hit[str]]:
        return [
            hit._replace(meaning=ours)
            if _is_another_name(passage.quote(hit.tokens), ours, place, known)
            else hit
            for hit in known.fields.mentions(passage)
            if hit.meaning == ours or (_takes(hit.meaning, kind, known) and not _is_a_rate(passage, hit))
        ]

    nearby = chain(in_sentence(place, fields, shared=False), [in_passages(place.labels, fields)])
    theirs = rival(ours, chain(nearby, in_titles(place, fields)))
    return (
        theirs if theirs and not _worded_loosely(read_label(fact.field or ""), theirs, place, known) else None
    )


def _sum_of_another_sort(fact: GroundedFact, ours: str, place: Place) -> str | None:
    """Whatever the run knows, a profit is no revenue, and what a sum rose by is not what it came to."""
    figure, sentence, start = place.figure, place.sentence, place.tokens.start
    if not (isinstance(figure, Quantity) and figure.unit_kind == "currency"):
        return None
    labels = read_label(fact.field or ""), read_label(fact.value)
    if figure.trend in ("profit", "loss"):
        kinds: tuple[str, ...] = ("gain", "loss")
        cues = sentence.cues_of(*kinds, within=range(max(0, start - 3), start))
        cue = cues[-1] if cues and concepts().get(ours) == "revenue" and is_large_sum(figure) else None
    else:
        kinds = ("up", "down", "change", "difference", "offer")
        cue = sentence.change_before(start) if _concept_in(ours) in ("revenue", "profit", "price") else None
    return sentence.quote(cue.tokens) if cue and not any(label.has_cue(*kinds) for label in labels) else None


def _takes(field: str, kind: str, known: Known) -> bool:
    """A field whose facts are counts is no rival for a price: "khách hàng trả 2.000đ"."""
    if kind == "money" and concepts().get(field) not in _MONEY_CONCEPTS:
        return False
    kinds = known.kinds_of(field)
    return not kinds or kind in kinds or (kind != "ratio" and "bare" in {kind, *kinds})


def _is_a_rate(passage: Passage, hit: Hit[str]) -> bool:
    """The "user" of "$12 per user"."""
    after_per = any(term.stop == hit.start and "per_word" in term.meaning for term in passage.terms)
    after_figure = passage.amounts_in(range(max(0, hit.start - 5), hit.start))
    return bool(after_figure) and (after_per or passage.gap(hit.start).strip() == "/")


def _is_another_name(words: str, ours: str, place: Place, known: Known) -> bool:
    """Agents name one field in many ways, and only the policy can say for sure that two are different."""
    theirs, our_names = read_label(words), [read_label(name) for name in known.fields.names[ours]]
    their_key, our_keys = name_key(words), [name_key(name.text) for name in our_names]
    if their_key in our_keys:
        return True
    if any(is_part_of(their_key, key) for key in our_keys):
        # "phí rút" may be short for "phí rút tiền mặt", unless the page has that too.
        return not any(count_in(place.page, name.text) for name in our_names)
    if all(known.policy.field_name(name) in known.policy.fields for name in (words, our_names[0].text)):
        return False
    for name, key in zip(our_names, our_keys, strict=True):
        if is_part_of(key, their_key):  # "doanh thu" and "doanh thu thuần" are two only if the page has both
            return count_in(place.page, name.text) <= count_in(place.page, words)
    if their_key in concepts() and (concept := _concept_in(ours)):
        return concepts()[their_key] == concept
    return _language(theirs) not in map(_language, our_names)  # it may well be a translation


def _concept_in(field: str) -> str | None:
    found = (concept for name, concept in concepts().items() if f" {name} " in f" {field} ")
    return concepts().get(field) or next(found, None)


def _language(name: Passage) -> str:
    return name.language.code or "en"


def _worded_loosely(field: Passage, theirs: str, place: Place, known: Known) -> bool:
    """Whether the figure's clause and labels have the words that set the field apart from the other."""
    around = [(place.sentence, place.clause), *((label, range(len(label))) for label in place.labels)]
    names = [passage.quote(hit.tokens) for passage, _ in around for hit in known.fields.mentions(passage)]
    if any(is_part_of(name_key(field.text), name_key(name)) for name in names):
        return False
    initials = ("".join(base[0] for base in passage.bases[at.start : at.stop]) for passage, at in around)
    if field.text.isupper() and len(field.text) > 2 and any(field.text.lower() in each for each in initials):
        return True  # "ARR" for "annual recurring revenue"
    words = [index for index in content_words(field) if field.bases[index] not in read_label(theirs).bases]
    return all(
        any(where_said(field.tokens[index], *each) for each in around)
        for index in words or content_words(field)
    )
