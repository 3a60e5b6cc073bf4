"""How far a negation reaches. The verifier, the audit and the monitor all ask here."""

from collections.abc import Iterable

from trustladder.text.cued import Cue
from trustladder.text.passage import Passage


def negation_of(passage: Passage, tokens: range) -> Cue | None:
    """The negation that reaches these tokens from earlier in their clause."""
    if not passage.has_cue("negation"):
        return None
    before = range(passage.clause_at(tokens.start).start, tokens.start)
    for cue in reversed(passage.cues_of("negation", within=before)):
        between = range(cue.stop, tokens.start)
        # In "giao dịch không hợp lệ là 2.000đ" and "those who do not renew pay $5", a new verb cuts it off.
        cut_off = any(copula.start > cue.stop for copula in passage.cues_of("copula", within=between))
        if "short_reach" in cue.meaning and len(between) > 2:
            continue
        if "down" in cue.meaning and passage.cues_of("level", within=between):
            continue  # "dropped its price to $5"
        cut_off &= cue.start > before.start or passage.language.noun_first  # but "None of them costs $5"
        closed = any(
            mark in passage.gap(index) for index in range(cue.stop, tokens.start + 1) for mark in "):"
        )
        in_aside = passage.cues_of(
            "relative", "condition", "threshold", within=range(before.start, cue.start)
        )
        if cue.stop <= tokens.start and not (cut_off or closed or in_aside):
            return cue
    return None


def is_negated(passage: Passage, indexes: Iterable[int]) -> bool:
    """Whether a negation reaches any of these words, or ends their clause and the passage: "SSO: no"."""
    last = next((cue for cue in passage.cues_of("negation") if cue.stop == len(passage)), None)
    closed = passage.clause_at(last.start) if last else range(0)
    return any(index in closed or negation_of(passage, range(index, index + 1)) for index in indexes)
