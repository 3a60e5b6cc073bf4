"""A claimed quote, and what its source really says."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from trustladder.messages import Message
from trustladder.rules.finding import GradedFact
from trustladder.rules.snapshot import Access, DateOrigin, Medium, Route, Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import LastSeen, Result, Score, Verdict
from trustladder.text.clean import clean
from trustladder.text.layout import Layout
from trustladder.text.matching import find_quote
from trustladder.text.span import Span
from trustladder.ui import binding, labels, passage
from trustladder.ui.markup import chip, join, link, muted, tag
from trustladder.ui.passage import Mark
from trustladder.ui.session import said, t

_OPENING = 900  # characters shown of a page that has nothing like the quote


def quote_beside_source(graded: GradedFact, snapshot: Snapshot | None) -> Markup:
    return panes(claim_pane(graded, snapshot=snapshot), source_pane(graded, snapshot))


def panes(*children: Markup) -> Markup:
    return tag("div", *children, cls="tl-panes")


def pane(head: Markup, *children: object, cls: str = "") -> Markup:
    return tag("section", tag("header", head), *children, cls=f"tl-pane {cls}".strip())


def claim_pane(graded: GradedFact, *below: Markup, snapshot: Snapshot | None = None) -> Markup:
    fact, nearest = graded.fact, graded.verdict.nearest
    marks = [Mark(change.in_quote, "differs") for change in nearest.differences] if nearest else []
    quote = passage.marked(clean(fact.quote), marks) or muted(t("ui.evidence.no_quote"))
    byline = join(t("ui.evidence.fact", id=fact.id), fact.agent, between=" · ")
    body = tag(
        "div",
        tag("p", fact.value, cls="tl-figure"),
        tag("p", fact.claim) if fact.claim and fact.claim != fact.value else None,
        tag("blockquote", quote),
        binding.formula_table(graded.verdict),
        binding.labels_table(graded),
        binding.suggestion_line(graded.verdict, snapshot),
        *below,
        cls="tl-body",
    )
    return pane(join(tag("b", t("ui.evidence.claimed")), muted(byline)), body, cls="tl-claim")


def source_pane(
    graded: GradedFact, snapshot: Snapshot | None, *, whole: bool = False, body: Markup | None = None
) -> Markup:
    """`body` takes the place of the source's text."""
    verdict = graded.verdict
    title = t("ui.evidence.nearest" if verdict.nearest and not verdict.passages else "ui.evidence.source")
    if verdict.last_seen:
        title = t("recheck.desk.now")
    head = join(tag("b", title), provenance(graded, snapshot))
    return pane(head, body or source_text(verdict, snapshot, whole=whole))


def former_pane(seen: LastSeen, text: str, *, whole: bool = False) -> Markup:
    """The passage as it stood before its source changed."""
    head = join(tag("b", t("recheck.desk.before")), seen.at and muted(labels.moment(seen.at)))
    return pane(head, source_text(seen.verdict, Snapshot("", "", text), whole=whole))


def found_pane(quote: str, snapshot: Snapshot, *, whole: bool = False) -> Markup:
    """The other source that does hold a misattributed quote."""
    found = find_quote(quote, snapshot.text)
    head = join(tag("b", t("ui.evidence.found")), _address(snapshot.final_url), _date(snapshot))
    return pane(head, _text(snapshot, found, [Mark(span, "quote") for span in found], whole))


def provenance(graded: GradedFact, snapshot: Snapshot | None) -> Markup:
    """A source's tier, link and date, and who supplied it."""
    cited = graded.fact.source_url
    parts = [graded.tier and labels.tier_chip(graded.tier), _address(cited)]
    if snapshot and snapshot.access is Access.READ:
        if source_key(snapshot.final_url) != source_key(cited):
            parts += [muted("→"), _address(snapshot.final_url)]
        parts.append(_date(snapshot))
        if snapshot.medium not in (Medium.HTML, Medium.TEXT):
            parts.append(chip(t(f"labels.medium.{snapshot.medium}")))
        if snapshot.route is not Route.DIRECT:
            parts.append(chip(t(f"labels.route.{snapshot.route}")))
        if snapshot.supplied_by:
            parts.append(chip(t("ui.evidence.supplied_by", name=snapshot.supplied_by)))
    return join(*parts)


def source_text(verdict: Verdict, snapshot: Snapshot | None, *, whole: bool = False) -> Markup:
    if snapshot is None or snapshot.access is not Access.READ:
        problem = said(snapshot.problem) if snapshot and snapshot.problem else None
        return tag("div", tag("b", t("ui.evidence.nothing")), tag("p", problem), cls="tl-body tl-empty")
    around = verdict.passages
    marks = [Mark(span, "value") for span in verdict.value_at]
    if verdict.nearest and not around:
        around = (verdict.nearest.passage,)
        marks += [Mark(change.in_source, "differs") for change in verdict.nearest.differences]
    if verdict.new_figure and verdict.suggestion and not around:  # it was reworded beyond recognition
        around = (verdict.suggestion.at,)
    labelled = binding.marks_of(verdict)
    marks = [*(Mark(span, "quote") for span in around), *marks, *labelled]
    # What is in doubt must be in sight; what is confirmed may stand pages away, and is in the table.
    doubted = [mark.span for mark in labelled if mark.kind != Result.CONFIRMED]
    return _text(snapshot, around, marks, whole, doubted)


def guard_scores(scores: Iterable[Score], not_judged: Message | None = None) -> Markup:
    rows = []
    for score in scores:
        doubt = round(100 * score.doubt)
        bar = tag("span", tag("i", style=f"width:{doubt}%"), cls="tl-bar")
        cells: tuple[str | int, ...] = (t(f"labels.guard.{score.guard}"), bar, doubt, said(score.reason))
        rows.append(tag("tr", *(tag("td", cell) for cell in cells), cls="tl-doubt" if doubt >= 30 else ""))
    if not_judged:
        cells = (t("labels.guard.judge"), Markup(), "–", said(not_judged))
        rows.append(tag("tr", *(tag("td", cell) for cell in cells)))
    return tag("table", tag("caption", t("ui.evidence.guards")), *rows, cls="tl-guards")


def guard_line(scores: Iterable[Score]) -> Markup:
    """The same on one line, with each reason as a tooltip."""
    parts = (
        tag("span", t(f"labels.guard.{score.guard}"), " ", round(100 * score.doubt), title=said(score.reason))
        for score in scores
    )
    return tag("div", join(*parts, between=" · "), cls="tl-guard-line", title=t("ui.evidence.guards"))


def _text(
    snapshot: Snapshot, around: Sequence[Span], marks: Sequence[Mark], whole: bool, also: Sequence[Span] = ()
) -> Markup:
    if whole:
        body = passage.whole(snapshot.text, marks)
    elif around:
        page = Layout(snapshot.text).page_at(around[0].start)
        number = page and tag("p", t("ui.evidence.page", number=page), cls="tl-trail")
        body = join(number, passage.excerpt(snapshot.text, around, marks, also=also))
    else:
        opening = passage.excerpt(snapshot.text, [Span(0, 0)], (), _OPENING)
        body = join(tag("p", t("ui.evidence.opening"), cls="tl-trail"), opening)
    return tag("div", body, cls="tl-body tl-passage", tabindex=0)


def _address(url: str) -> Markup:
    shown = link(url, url.removeprefix("https://").removeprefix("http://").removeprefix("www."))
    return tag("span", shown, cls="tl-address")


def _date(snapshot: Snapshot) -> Markup:
    if snapshot.published is None:
        return muted(t("ui.evidence.undated"))
    origin = snapshot.date_origin and t(f"labels.date_origin.{snapshot.date_origin}")
    day = labels.day(snapshot.published)
    if snapshot.date_origin is DateOrigin.REVIEWER:  # the source itself does not say so
        return muted(day, ", ", origin)
    return tag("span", day, cls="tl-muted", title=origin)
