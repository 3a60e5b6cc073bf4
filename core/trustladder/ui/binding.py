"""A fact's labels beside the source's, and the figure that fits them better."""

from markupsafe import Markup

from trustladder.reports.binding import suggestion_of
from trustladder.rules.finding import GradedFact
from trustladder.rules.questions import Question
from trustladder.rules.verdict import Binding, Result, Verdict
from trustladder.ui.markup import Tone, chip, muted, tag
from trustladder.ui.passage import Mark
from trustladder.ui.session import t

_LOOKS: dict[Result, tuple[str, Tone]] = {
    Result.CONFIRMED: ("✓", "good"),
    Result.CONTRADICTED: ("✕", "bad"),
    Result.UNKNOWN: ("?", "warn"),
}


def labels_table(graded: GradedFact) -> Markup:
    if not graded.binding:
        return Markup()
    head = tag("tr", *(tag("th", t(f"ui.binding.{name}")) for name in ("label", "ours", "theirs", "result")))
    return tag("table", head, *map(_row, graded.binding), cls="tl-table tl-binding")


def suggestion_line(verdict: Verdict) -> Markup:
    if not (better := suggestion_of(verdict)):
        return Markup()
    return tag("p", t("ui.binding.suggested"), " ", tag("mark", better.value, cls="tl-suggested"))


def marks_of(verdict: Verdict) -> list[Mark]:
    """The source's words for each label, and the suggested figure."""
    if not verdict.passages:
        return []
    better = [Mark(verdict.suggestion.at, "suggested")] if verdict.suggestion else []
    return [Mark(span, each.result) for each in verdict.binding for span in each.at] + better


def asked(question: Question) -> str:
    return t("ui.name.question", theirs=question.theirs, ours=question.ours)


def _row(binding: Binding) -> Markup:
    sign, tone = _LOOKS[binding.result]
    silent = "implied" if binding.result is Result.CONFIRMED else "not_said"
    # Underlined as in the passage, so that the table is also the key to it.
    theirs = binding.theirs and tag("mark", binding.theirs, cls=f"tl-{binding.result}")
    return tag(
        "tr",
        tag("th", t(f"labels.label.{binding.label}"), scope="row"),
        tag("td", binding.ours),
        tag("td", theirs or muted(t(f"ui.binding.{silent}"))),
        tag("td", chip(sign, " ", t(f"labels.result.{binding.result}"), tone=tone)),
    )
