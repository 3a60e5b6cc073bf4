"""A fact's labels beside the source's, and the figure that fits them better."""

from textwrap import shorten

from markupsafe import Markup

from trustladder.reports.binding import rivalry, suggestion_of
from trustladder.rules.finding import GradedFact
from trustladder.rules.name_questions import NameQuestion
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.verdict import Binding, Result, Verdict
from trustladder.text.layout import Layout
from trustladder.ui.markup import Tone, chip, join, muted, tag
from trustladder.ui.passage import Mark
from trustladder.ui.session import t

_LONGEST_QUOTE = 240
_LOOKS: dict[Result, tuple[str, Tone]] = {
    Result.CONFIRMED: ("✓", "good"),
    Result.CONTRADICTED: ("✕", "bad"),
    Result.UNKNOWN: ("?", "warn"),
}


def labels_table(graded: GradedFact) -> Markup:
    if not graded.binding:
        return Markup()
    head = tag("tr", *(tag("th", t(f"ui.binding.{name}")) for name in ("label", "ours", "theirs", "result")))
    rows = (_row(each, rivalry(graded, each)) for each in graded.binding)
    return tag("table", head, *rows, cls="tl-table tl-binding")


def suggestion_line(verdict: Verdict, snapshot: Snapshot | None) -> Markup:
    if not (better := suggestion_of(verdict)):
        return Markup()
    figure = tag("mark", better.value, cls="tl-suggested")
    if _is_worked_out(verdict):
        return tag("p", t("ui.binding.suggested"), " ", figure)
    # One key takes it, and it may stand far from the passage: so its own words are shown here.
    text = snapshot.text if snapshot else ""
    layout = Layout(text)
    page = layout.page_at(better.at.start) if text else None
    is_bare = text and better.quote == better.value  # as on a price card, whose heading names the plan
    headings = list(layout.headings_above(better.at.start))[:2] if is_bare else []
    trail = " › ".join(heading.of(text) for heading in reversed(headings))
    words = tag("q", shorten(better.quote, _LONGEST_QUOTE, placeholder=" …"))
    where = join(trail, words, page and t("ui.evidence.page", number=page), between=" · ")
    return tag(
        "p",
        t("recheck.desk.new_figure" if verdict.new_figure else "ui.binding.suggested"),
        " ",
        figure,
        tag("span", where, cls="tl-muted tl-whence"),
    )


def formula_table(verdict: Verdict) -> Markup:
    """Each operand is marked as it is in the passage."""
    if not (formula := verdict.formula):
        return Markup()
    rows = (
        tag(
            "tr",
            tag("th", tag("mark", each.figure, cls="tl-value"), scope="row"),
            tag("td", join(each.labels, each.page and t("derived.page", number=each.page), between=" · ")),
            tag("td"),
        )
        for each in formula.operands
    )
    line = tag("p", tag("b", t("derived.formula"), ": "), formula.text)
    return tag("div", line, tag("table", *rows, cls="tl-table tl-binding"), cls="tl-formula")


def marks_of(verdict: Verdict) -> list[Mark]:
    """The source's words for each label, and the suggested figure."""
    suggestion = None if _is_worked_out(verdict) else suggestion_of(verdict)
    better = [Mark(suggestion.at, "suggested")] if suggestion else []
    labels = verdict.binding if verdict.passages else ()
    return [Mark(span, each.result) for each in labels for span in each.at] + better


def asked(question: NameQuestion) -> str:
    return t("ui.name.question", theirs=question.theirs, ours=question.ours)


def _is_worked_out(verdict: Verdict) -> bool:
    """Then its suggestion stands nowhere in the source."""
    return verdict.formula is not None and not verdict.new_figure


def _row(binding: Binding, rival: str | None) -> Markup:
    sign, tone = _LOOKS[binding.result]
    silent = "implied" if binding.result is Result.CONFIRMED else "not_said"
    # Underlined as in the passage, so that the table is also the key to it.
    theirs = binding.theirs and tag("mark", binding.theirs, cls=f"tl-{binding.result}")
    if rival:
        theirs = join(theirs, tag("div", muted(t(f"ui.binding.{rival}"))))
    return tag(
        "tr",
        tag("th", t(f"labels.label.{binding.label}"), scope="row"),
        tag("td", binding.ours),
        tag("td", theirs or muted(t(f"ui.binding.{silent}"))),
        tag("td", chip(sign, " ", t(f"labels.result.{binding.result}"), tone=tone)),
    )
