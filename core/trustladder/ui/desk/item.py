"""Everything needed to decide one item, as one piece of HTML."""

from markupsafe import Markup

from trustladder import services
from trustladder.rules.finding import Grade, GradedFact, Side
from trustladder.rules.name_questions import NameQuestion
from trustladder.rules.outage import outage_among
from trustladder.rules.policy import Tier
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag, Status
from trustladder.ui import binding, evidence, labels
from trustladder.ui.desk import pdf_page
from trustladder.ui.desk.feedback import best_grade, title_of
from trustladder.ui.desk.state import Desk
from trustladder.ui.markup import chip, join, muted, tag
from trustladder.ui.session import desk_url, said, t

_SOURCES_A_SIDE = 10
_PASSAGES_A_NAME = 5


def item_html(item: services.QueueItem, desk: Desk) -> Markup:
    if item.kind is services.ItemKind.CONFLICT:
        why, body = _why_conflict(item), _sides(item, desk)
    elif item.question:
        why, body = _why_name(item, item.question), _unknown_name(item, desk.whole)
    elif item.kind is services.ItemKind.SOURCE:
        why, body = _why(item.facts[0]), _unread_source(item, desk)
    else:
        why, body = _why(item.facts[0]), _fact(item, desk)
    return tag("article", _head(item), why, body, _history(item), cls="tl-article", data_item=item.id)


def _head(item: services.QueueItem) -> Markup:
    related = (
        tag("a", t(f"ui.item.related_{other.partition(':')[0]}"), href=desk_url(item.run_id, item=other))
        for other in item.related
    )
    return tag(
        "header",
        tag("h2", title_of(item), title=title_of(item)),
        _grade(item),
        _state(item),
        tag("span", cls="tl-spacer"),
        *related,
        muted(t("ui.column.suspicion"), " ", tag("b", item.suspicion), "/100"),
        tag("a", t("ui.item.link"), href=desk_url(item.run_id, item=item.id), title=t("ui.item.link_help")),
    )


def _grade(item: services.QueueItem) -> Markup:
    grade, outage = best_grade(item), outage_among(item.facts)
    return labels.outage_chip(outage) if outage and grade is Grade.REJECTED else labels.grade_chip(grade)


def _state(item: services.QueueItem) -> Markup | None:
    """A fact that waits as part of another item is not in the queue itself, but is flagged."""
    flagged = any(graded.flags or graded.verdict.status is not Status.OK for graded in item.facts)
    if item.state is services.State.OPEN or (item.state is services.State.CLEAR and flagged):
        return None
    return chip(t(f"ui.state.{item.state}"))


def _why(graded: GradedFact) -> Markup:
    # A green "verified" would mislead beside a doubt, and a changed source's status is its former text's.
    is_doubted = graded.verdict.status is Status.OK and any(flag not in labels.MILD for flag in graded.flags)
    misleads = is_doubted or Flag.SOURCE_CHANGED in graded.flags
    status = None if misleads else labels.status_chip(graded.verdict.status)
    why = join(said(graded.reason), t("ui.item.date_it") if _lacks_only_a_date(graded) else None, between=" ")
    return tag("div", status, *map(labels.flag_chip, graded.flags), why, cls="tl-why")


def _lacks_only_a_date(graded: GradedFact) -> bool:
    is_held_back = graded.grade is Grade.LOW and not graded.needs_review
    return is_held_back and graded.tier is Tier.OFFICIAL and Flag.UNDATED in graded.flags


def _why_conflict(item: services.QueueItem) -> Markup:
    finding = item.findings[0]
    flag = labels.flag_chip(Flag.CONFLICT) if len(finding.sides) > 1 else None
    return tag("div", flag, said(finding.reason), cls="tl-why")


def _why_name(item: services.QueueItem, question: NameQuestion) -> Markup:
    if item.state is not services.State.OPEN:
        return Markup()
    why = t(f"ui.name.why_{question.label}")
    return tag("div", labels.flag_chip(Flag.UNCONFIRMED), why, " ", t("ui.name.effect"), cls="tl-why")


def _fact(item: services.QueueItem, desk: Desk) -> Markup:
    graded, whole = item.facts[0], desk.whole
    found = graded.verdict.found_at and item.snapshots.get(source_key(graded.verdict.found_at))
    seen, former = graded.verdict.last_seen, item.former_text
    guards = evidence.guard_scores(graded.scores, graded.verdict.not_judged)
    snapshot = snapshot_of(item, graded)
    return evidence.panes(
        evidence.claim_pane(graded, _first_verdict(item, graded), guards, snapshot=snapshot),
        evidence.former_pane(seen, former, whole=whole) if seen and former else Markup(),
        evidence.source_pane(graded, snapshot, whole=whole, body=_page(item, graded, desk)),
        evidence.found_pane(graded.fact.quote, found, whole=whole) if found else Markup(),
    )


def _page(item: services.QueueItem, graded: GradedFact, desk: Desk) -> Markup | None:
    snapshot = snapshot_of(item, graded)
    leaf = pdf_page.pdf_page_of(graded.verdict, snapshot, desk.page) if desk.shows_pages else None
    return pdf_page.pdf_page_html(leaf, graded.verdict, snapshot) if leaf and snapshot else None


def _first_verdict(item: services.QueueItem, graded: GradedFact) -> Markup:
    """The machine's verdict stays in sight after a fix."""
    original = item.originals.get(graded.fact.id)
    if original is None:
        return Markup()
    status = original.verdict.status
    doubts = [labels.flag_chip(flag) for flag in original.verdict.flags if flag not in labels.MILD]
    chips = doubts if status is Status.OK and doubts else [labels.status_chip(status), *doubts]
    return tag("p", join(muted(t("ui.item.at_first")), *chips, between=" "))


def _sides(item: services.QueueItem, desk: Desk) -> Markup:
    sides = item.findings[0].sides
    return tag(
        "div",
        *(_side(item, number, side, desk) for number, side in enumerate(sides, 1)),
        cls="tl-panes tl-sides",
    )


def _side(item: services.QueueItem, number: int, side: Side, desk: Desk) -> Markup:
    finding = item.findings[0]
    facts = [graded for graded in item.facts if graded.fact.id in side.facts]
    head = join(
        tag("kbd", number),
        tag("b", side.value, cls="tl-figure"),
        muted(t("ui.item.facts", count=len(facts))),
        chip("✓ ", t(f"ui.item.preferred_{finding.resolved_by}"), tone="good")
        if side.preferred and finding.resolved_by
        else None,
    )
    sources = []
    for graded in facts[:_SOURCES_A_SIDE]:
        snapshot = snapshot_of(item, graded)
        page = _page(item, graded, desk) if graded is facts[0] else None  # each takes time to draw
        flags = (labels.flag_chip(flag) for flag in graded.flags if flag not in (Flag.CONFLICT, Flag.UNDATED))
        sources += [
            tag("div", evidence.provenance(graded, snapshot), *flags, _link(item, graded), cls="tl-origin"),
            # A PDF's page has no labels underlined, and its table's header may be pages back.
            tag("div", binding.labels_table(graded), cls="tl-side-labels") if page else Markup(),
            page or evidence.source_text(graded.verdict, snapshot, whole=desk.whole),
            evidence.guard_line(graded.scores),
        ]
    more = _more(len(facts) - _SOURCES_A_SIDE)
    return evidence.pane(head, tag("div", *sources, more, cls="tl-stack"))


def _unread_source(item: services.QueueItem, desk: Desk) -> Markup:
    first = item.facts[0]
    columns = (t(f"ui.column.{name}") for name in ("subject", "value", "quote"))
    rows = (
        tag(
            "tr",
            tag("td", labels.subject(graded.fact), tag("div", _link(item, graded))),
            tag("td", tag("b", graded.fact.value)),
            tag(
                "td",
                graded.fact.quote,
                tag("div", labels.status_chip(graded.verdict.status))
                if graded.verdict.status is not Status.SOURCE_UNREADABLE
                else None,
            ),
        )
        for graded in item.facts
    )
    table = tag("table", tag("tr", *(tag("th", name) for name in columns)), *rows, cls="tl-table")
    body = tag("div", table, _more(item.fact_count - len(item.facts)), cls="tl-body")
    heading = "ui.item.not_read" if is_a_scan(item) else "ui.item.cited_by"
    return evidence.panes(
        evidence.pane(tag("b", t(heading, count=item.fact_count)), body),
        evidence.source_pane(
            first, snapshot_of(item, first), whole=desk.whole, body=_page(item, first, desk)
        ),
    )


def _unknown_name(item: services.QueueItem, whole: bool) -> Markup:
    columns = (t(f"ui.column.{name}") for name in ("subject", "value", "grade"))
    rows = (
        tag(
            "tr",
            tag("td", labels.subject(graded.fact), tag("div", _link(item, graded))),
            tag("td", tag("b", graded.fact.value)),
            tag("td", labels.grade_chip(graded.grade)),
        )
        for graded in item.facts
    )
    table = tag("table", tag("tr", *(tag("th", name) for name in columns)), *rows, cls="tl-table")
    listed = tag("div", table, _more(item.fact_count - len(item.facts)), cls="tl-body")
    # One answer must hold for every page that uses the name, so each page is shown before any is twice.
    pages = {source_key(graded.fact.source_url): graded for graded in reversed(item.facts)}
    shown = sorted(item.facts, key=lambda graded: graded not in pages.values())[:_PASSAGES_A_NAME]
    passages = []
    for graded in shown[:1] if whole else shown:
        snapshot = snapshot_of(item, graded)
        passages += [
            tag("div", evidence.provenance(graded, snapshot), _link(item, graded), cls="tl-origin"),
            evidence.source_text(graded.verdict, snapshot, whole=whole),
        ]
    return evidence.panes(
        evidence.pane(tag("b", t("ui.name.shared_by", count=item.fact_count)), listed, cls="tl-claim"),
        evidence.pane(tag("b", t("ui.name.passages")), tag("div", *passages, cls="tl-stack")),
    )


def _link(item: services.QueueItem, graded: GradedFact) -> Markup:
    return tag("a", t("ui.evidence.fact", id=graded.fact.id), href=desk_url(item.run_id, fact=graded.fact.id))


def _more(count: int) -> Markup:
    return tag("p", muted(t("ui.item.more", count=count))) if count > 0 else Markup()


def _history(item: services.QueueItem) -> Markup:
    lines = map(_decision, reversed(item.history))
    return tag("ol", *lines, cls="tl-history", aria_label=t("ui.item.history")) if item.history else Markup()


def _decision(decision: services.Decision) -> Markup:
    edits = (
        join(t(f"ui.column.{name}"), ": ", before and join(tag("s", before), " → "), after)
        for name, (before, after) in decision.edits.items()
    )
    line = join(
        tag("b", t(f"review.action.{decision.action}")),
        decision.picked,
        decision.reply and said(decision.reply.said),
        decision.by,
        muted(labels.moment(decision.at)),
        *edits,
        tag("q", decision.note) if decision.note else None,
        muted(t("ui.item.carried", run=decision.carried_from)) if decision.carried_from else None,
        chip(t("ui.item.undone")) if decision.undone else None,
        between=" · ",
    )
    return tag("li", line)


def is_a_scan(item: services.QueueItem) -> bool:
    """An open source item whose facts OCR could not confirm."""
    snapshot = snapshot_of(item, item.facts[0])
    return item.state is services.State.OPEN and bool(snapshot and snapshot.scanned_pages)


def snapshot_of(item: services.QueueItem, graded: GradedFact) -> Snapshot | None:
    return item.snapshots.get(source_key(graded.fact.source_url))
