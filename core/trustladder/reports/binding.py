"""Where a fact's labels and its source's part ways, and the figure that fits them better."""

from trustladder.reports.blocks import Text
from trustladder.reports.wording import ReportWording
from trustladder.rules.finding import Grade, GradedFact
from trustladder.rules.verdict import Binding, Result, Suggestion, Verdict

_MARKS = {Result.CONTRADICTED: ("✕", Grade.REJECTED), Result.UNKNOWN: ("?", Grade.LOW)}
_RIVALRIES = {"reasons.binding.better": "better", "reasons.binding.alike": "alike"}


def doubted_labels(words: ReportWording, graded: GradedFact) -> list[Text]:
    """A text for each label that is not confirmed. The others would fill the page, and ask nothing."""
    lines = []
    for each in graded.binding:
        if each.result in _MARKS:
            sign, colour = _MARKS[each.result]
            lines.append(Text(f"{sign} {_label(words, graded, each)}", colour=colour))
    if better := suggestion_of(graded.verdict):
        lines.append(Text(words("binding.suggested", value=better.value)))
    return lines


def all_labels(words: ReportWording, graded: GradedFact) -> str:
    return " | ".join(_label(words, graded, each) for each in graded.binding)


def suggestion_of(verdict: Verdict) -> Suggestion | None:
    """Where the quote has gone from its page, what stood beside it may have gone too, unless it is new."""
    return verdict.suggestion if verdict.passages or verdict.new_figure else None


def rivalry(graded: GradedFact, binding: Binding) -> str | None:
    """Where another figure fits the label better or alike, `theirs` is not what speaks against it."""
    for score in graded.scores:
        kind = _RIVALRIES.get(score.reason.key)
        if kind and binding.result in _MARKS and score.reason.details.get("fact") == binding.ours:
            return kind
    return None


def _label(words: ReportWording, graded: GradedFact, binding: Binding) -> str:
    label = words.label("label", binding.label)
    said = words(f"binding.{binding.result}", label=label, ours=binding.ours)
    if kind := rivalry(graded, binding):
        return words(f"binding.{kind}", said=said, theirs=binding.theirs or "")
    if binding.theirs and binding.result is not Result.CONFIRMED:
        return words("binding.theirs", said=said, theirs=binding.theirs)
    return said
