"""An unknown field name is confirmed when a confirmed fact of the finding holds the same value."""

from collections.abc import Sequence
from dataclasses import replace

from trustladder.messages import message
from trustladder.rules.cross_check import meaning_of, sides_of
from trustladder.rules.evidence import Evidence
from trustladder.rules.verdict import Binding, Flag, Guard, Result, Score

_DOUBT = 0.05  # a little more than when the source says it in so many words


def vouched_for(evidence: Sequence[Evidence]) -> dict[Evidence, Evidence]:
    """Those of a finding's compared facts that another confirms, each with what it then amounts to."""
    unknown = {each: field for each in evidence if (field := _unknown_field(each))}
    vouched: dict[Evidence, Evidence] = {}
    for side in sides_of(evidence, meaning_of) if unknown else ():
        if witness := min(filter(_confirms, side), key=lambda each: each.site, default=None):
            vouched |= {each: _confirmed(each, unknown[each], witness) for each in side if each in unknown}
    return vouched


def _unknown_field(evidence: Evidence) -> Binding | None:
    """The field's name, where that is the only label in doubt."""
    match [each for each in evidence.checked.verdict.binding if each.result is not Result.CONFIRMED]:
        case [Binding(label="field", result=Result.UNKNOWN, is_a_question=True) as field]:
            return field
    return None


def _confirms(evidence: Evidence) -> bool:
    results = {each.label: each.result for each in evidence.checked.verdict.binding}
    return results.get("field") is Result.CONFIRMED and not evidence.is_held_down


def _confirmed(evidence: Evidence, field: Binding, witness: Evidence) -> Evidence:
    verdict = evidence.checked.verdict
    reason = message(
        "reasons.agreement.vouched", theirs=field.theirs or "", ours=field.ours, site=witness.site
    )
    confirmed = replace(field, result=Result.CONFIRMED, is_a_question=False)
    verdict = replace(
        verdict,
        binding=tuple(confirmed if each is field else each for each in verdict.binding),
        scores=tuple(
            Score(Guard.SUBJECT, _DOUBT, reason) if score.flag is Flag.UNCONFIRMED else score
            for score in verdict.scores
        ),
    )
    flags = tuple(flag for flag in evidence.flags if flag is not Flag.UNCONFIRMED)
    return replace(evidence, checked=replace(evidence.checked, verdict=verdict), flags=flags)
