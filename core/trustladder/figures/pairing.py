"""Where grammar, and not nearness, says which name of a sentence goes with which figure."""

from itertools import pairwise, takewhile

from trustladder.figures.clauses import Clause, Listed, period_lists
from trustladder.figures.labelled import OWN
from trustladder.figures.wording import Wording

_ANOTHERS = 0.2
_LONGEST_NAME = 12  # words


def owner_of(wording: Wording, clauses: list[Clause], number: int, listed: Listed) -> range | None:
    """The name that owns these figures of clause `number`, whatever other names stand near."""
    return _possessor(wording, listed) or _antecedent(wording, clauses, number, listed)


def _possessor(wording: Wording, listed: Listed) -> range | None:
    """Acme, in "Acme's 900" and "4.400đ của Acme"."""
    passage, start, stop = wording.passage, listed[0].start, listed[-1].stop
    for name in wording.names:
        if name.stop + 1 == start and passage.bases[name.stop] == "s":
            return name
        is_first = name == wording.names[0]  # in "A nhận 5 tỷ của B" the sum is both's
        if (
            passage.language.noun_first
            and is_first
            and name.start == stop + 1
            and passage.cue_before(name.start, "of")
        ):
            return name
    return None


def _antecedent(wording: Wording, clauses: list[Clause], number: int, listed: Listed) -> range | None:
    """Acme, in "Acme (900 stores)", "Acme, which has 900" and "Acme, founded by Beta staff, has 900"."""
    clause = clauses[number]
    opening = clause.tokens.start
    if any(opening <= name.start < listed[0].start for name in wording.names):
        return None
    is_bare = clause.tokens == range(listed[0].start, listed[-1].stop)  # "Ann Lee, 52, said"
    has_it = wording.marked(opening, "having") and number + 1 < len(clauses)  # "Acme, with 900 stores, leads"
    if clause.in_brackets or is_bare or has_it or wording.marked(opening, "apposition"):
        return next((name for name in wording.names if name.stop == opening), None)
    if number < 2 or clauses[number - 1].lists or not wording.names:
        return None
    subject, insert = clauses[number - 2].tokens, clauses[number - 1].tokens
    is_an_insert = wording.passage.tokens[insert.start].islower() and not wording.marked(
        insert.start, "joiner"
    )
    return subject if subject == wording.names[0] and is_an_insert and not subject.start else None


def in_the_lead_in(wording: Wording, clauses: list[Clause], number: int) -> list[range]:
    """Beta, in "After a deal with Beta, Acme has 900": a name that only leads up to the subject."""
    if not wording.marked(0, "preposition", "subordinate"):
        return []
    before = list(takewhile(lambda clause: not clause.lists, clauses[:number]))
    openings = {clause.tokens.start for clause in clauses[1 : len(before) + 1]}
    subjects = (name for name in wording.names if not wording.passage.gap(name.stop).strip())
    subject = next((name for name in subjects if name.start in openings), None)
    if subject is None:
        return []
    # "At Acme, Pro costs $5" and "In Acme's view, Asia brings 9%" are about Acme.
    names = (name for name in wording.names if 1 < name.start < subject.start)
    return [name for name in names if wording.passage.bases[name.stop] != "s"]


def paired_names(wording: Wording, listed: Listed, number: int) -> dict[int, float]:
    """Names and figures pair off in order in "A, B and C charge $1, $2 and $3".

    Gives how close each name's words are to the figure at `number`, and nothing where there is no such list.
    """
    dated = {index for when in wording.periods for index in when.tokens}
    if any(len(run) == len(listed) for run in period_lists(wording)):
        return {}
    start = max((hit.stop for hit in wording.amounts if hit.stop <= listed[0].start), default=0)
    stop = min(
        (hit.start for hit in wording.amounts if hit.start >= listed[-1].stop), default=len(wording.passage)
    )
    for side in (range(start, listed[0].start), range(listed[-1].stop, stop), range(start)):
        if names := _listed(wording, side, len(listed), dated):
            found = {index: _ANOTHERS for name in names for index in name}
            return found | dict.fromkeys(names[number], OWN)
    return {}


def _listed(wording: Wording, side: range, count: int, dated: set[int]) -> list[range]:
    """The last list of `count` names among these tokens."""
    joiners = [index for index in side[1:] if wording.marked(index, "joiner")]
    commas = [index for index in side[1:] if "," in wording.passage.gap(index) and index not in dated]
    edges = sorted({*joiners, *commas})
    last = edges.index(joiners[-1]) + 1 if joiners else len(edges)
    if last < count - 1:
        return []
    chosen = edges[last - count + 1 : last]
    opening = edges[last - count] if last >= count else side.start
    closing = edges[last] if last < len(edges) else side.stop
    parts = [_named(wording, range(*pair)) for pair in pairwise((opening, *chosen, closing))]
    if not all(parts):
        return []
    first, final = _trimmed(wording, parts[0][::-1])[::-1], _trimmed(wording, parts[-1])
    # What the first name has in front and the last behind is said of all: "the revenue of A and B rose".
    size = max(map(len, parts[1:-1]), default=min(len(first), len(final)))
    parts[0] = _whole(wording, first[-size:])
    parts[-1] = _whole(wording, final[:size])
    return parts if all(0 < len(each) <= _LONGEST_NAME for each in parts) else []


def _named(wording: Wording, tokens: range) -> range:
    """Without the small words at its ends."""
    naming = [index for index in tokens if wording.term_at[index].is_label]
    return range(naming[0], naming[-1] + 1) if naming else range(0)


def _trimmed(wording: Wording, tokens: range) -> range:
    """Up to its first small word."""
    stop = next((at for at, index in enumerate(tokens) if not wording.term_at[index].is_label), len(tokens))
    return tokens[:stop]


def _whole(wording: Wording, tokens: range) -> range:
    """Widened so that it cuts no term and no name."""
    start, stop = wording.term_at[tokens[0]].start, wording.term_at[tokens[-1]].stop
    names = [name for name in wording.names if name.start < stop and start < name.stop]
    return range(min([start, *(name.start for name in names)]), max([stop, *(name.stop for name in names)]))
