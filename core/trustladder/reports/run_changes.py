"""What changed since an earlier run: as a section of the report, as lines of text and as JSON."""

from collections.abc import Iterator, Sequence
from functools import partial
from textwrap import shorten
from typing import Any

from trustladder.messages import say
from trustladder.reports.advice import advice_json, reasons
from trustladder.reports.blocks import (
    Block,
    Cell,
    Paragraph,
    Section,
    Style,
    TableBlock,
    Text,
    cell,
    one_line,
    paragraph,
)
from trustladder.reports.model import Report
from trustladder.reports.wording import MOST_NAMED, ReportWording, muted, strong
from trustladder.rules.finding import Finding, Grade, GradedFact
from trustladder.rules.outage import unchecked
from trustladder.rules.review.finding_state import changed_facts, figure
from trustladder.rules.review.queue import is_unread
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag
from trustladder.run import outage_json
from trustladder.services.compare_runs import AffectedAdvice, ChangeKind, Changes, FindingChange

_LONGEST_PASSAGE = 240


def what_changed(words: ReportWording) -> Iterator[Section]:
    """The report's section on changes; none for a run that is compared with no other."""
    if changes := words.report.changes:
        intro = [
            paragraph(muted(lead(words, changes))),
            *(_shaken(words, each) for each in changes.recommendations),
        ]
        yield Section("changes", _say(words, "title"), intro, changes.findings, partial(_table, words))


def as_lines(words: ReportWording, most: int) -> Iterator[str]:
    """The changes as plain text: every marked recommendation, and at `most` so many of each kind."""
    if changes := words.report.changes:
        yield lead(words, changes)
        shaken = {each.recommendation.identity for each in changes.recommendations}
        for each in changes.recommendations[:most]:
            yield one_line(f"⚠ {_say(words, 'shaken')} {each.recommendation.text}")
            yield from (f"  {one_line(why)}" for why in _why_shaken(words, each))
        marked = [
            each for each in words.report.recommendations if each.is_marked and each.identity not in shaken
        ]
        for advice in marked[:most]:
            yield one_line(f"⚠ {_say(words, 'still_marked')} {advice.text}")
            yield from (f"  {one_line(why)}" for why in reasons(words, advice))
        for change in changes.findings[:most]:
            yield one_line(f"- {words.subject(change.finding)}: {_in_words(words, change)}")
        if len(changes.findings) > most:
            yield words("more", count=len(changes.findings) - most)


def in_a_cell(words: ReportWording, fact_id: str) -> str | None:
    changes = words.report.changes
    if not changes or not (change := changes.by_fact.get(fact_id)):
        return None
    shaken = (each.recommendation.text for each in changes.recommendations if change in each.by)
    return " | ".join([_in_words(words, change), *(f"{_say(words, 'shaken')} {text}" for text in shaken)])


def run_json(report: Report, language: str) -> dict[str, Any]:
    """What `verify --json` prints, and other keys only where they have something to tell."""
    with report.at_one_moment() as fixed:
        info, words = fixed.info, ReportWording(fixed, language)
        advice = [advice_json(words, each) for each in fixed.recommendations]
        return {
            "run": info.id,
            **({"study": info.study, "current_run": info.current} if info.is_history else {}),
            **fixed.run.to_dict(language),
            **({"recommendations": advice} if advice else {}),
            **({"unread": [gap.say(language) for gap in info.unread]} if info.unread else {}),
            **({"changes": changes_json(words, fixed.changes)} if fixed.changes else {}),
        }


def changes_json(words: ReportWording, changes: Changes) -> dict[str, Any]:
    def state(finding: Finding | None) -> dict[str, Any] | None:
        return {"value": figure(finding), "grade": finding.grade.value} if finding else None

    findings = [
        {
            **{name: getattr(change.finding, name) for name in ("entity", "field", "period", "scope")},
            "facts": [graded.fact.id for graded in change.now.facts] if change.now else [],
            "how": [how.value for how in change.how],
            "before": state(change.before),
            "now": state(change.now),
            "new_figures": [
                {
                    "fact": fact.id,
                    "source_url": fact.source_url,
                    "before": fact.value,
                    "now": verdict.new_figure,
                }
                for fact, verdict in ((each.fact, each.verdict) for each in changed_facts(change.finding))
                if change.now and verdict.new_figure
            ],
            "not_rechecked": outage_json(unchecked(change.now) if change.now else None),
        }
        for change in changes.findings
    ]
    advice = [
        {"text": each.recommendation.text, "by": each.recommendation.by, "why": _why_shaken(words, each)}
        for each in changes.recommendations
    ]
    return {"since": changes.since.id, "findings": findings, "recommendations": advice}


def _say(words: ReportWording, key: str, **details: object) -> str:
    return say(f"recheck.changes.{key}", words.language, **details)


def lead(words: ReportWording, changes: Changes) -> str:
    since, count = changes.since, len(changes.findings)
    return _say(words, "lead" if count else "empty", count=count, run=since.id, day=words.day(since.as_of))


def how(words: ReportWording, change: FindingChange, *, new_figure: str = "") -> str:
    """An outage is no fall, and its end no rise. `new_figure` is said in place of an unreviewed one."""
    said = {each: _say(words, f"how.{each}") for each in change.how}
    if ChangeKind.SOURCE_CHANGED in said and (figures := words.new_figures(change.finding)):
        said[ChangeKind.SOURCE_CHANGED] = new_figure or " ".join(figures)
    if unchecked(change.finding):
        said.pop(ChangeKind.FELL, None)
    if ChangeKind.ROSE in said and change.before and unchecked(change.before):
        said[ChangeKind.ROSE] = _say(words, "back")
    return " ".join(said.values())


def _in_words(words: ReportWording, change: FindingChange) -> str:
    both = [one for one in (change.before, change.now) if one]
    if len({figure(one) for one in both} - {None}) > 1:
        states = " → ".join(f"{words.value_text(one)} ({words.standing_text(one)})" for one in both)
    else:  # an arrow between equal values would read as a change of the figure
        value = next(filter(None, map(figure, both)), None) or words.value_text(change.finding)
        states = f"{value} ({' → '.join(dict.fromkeys(map(words.standing_text, both)))})"
    return f"{states}. {how(words, change)}"


def _why_shaken(words: ReportWording, shaken: AffectedAdvice) -> list[str]:
    if shaken.recommendation in words.report.recommendations:
        return reasons(words, shaken.recommendation)
    return [f"{words.subject(each.finding)}: {_in_words(words, each)}" for each in shaken.by]


def _now_reads(words: ReportWording, graded: GradedFact) -> str | None:
    """The words of a new figure, or else what stands in the place of a vanished quote."""
    if graded.verdict.new_figure and (new := graded.verdict.suggestion):
        return _say(words, "now_reads", passage=shorten(new.quote, _LONGEST_PASSAGE, placeholder="…"))
    if not (graded.verdict.last_seen and (near := graded.verdict.nearest)):
        return None
    text = words.report.findings.snapshots[source_key(graded.fact.source_url)].text
    return _say(words, "now_reads", passage=shorten(near.passage.of(text), _LONGEST_PASSAGE, placeholder="…"))


def _shaken(words: ReportWording, shaken: AffectedAdvice) -> Paragraph:
    return paragraph(
        Text(f"⚠ {_say(words, 'shaken')}", Style.STRONG, Grade.REJECTED),
        strong(shaken.recommendation.text),
        *map(muted, _why_shaken(words, shaken)),
        colour=Grade.REJECTED,
    )


def _table(words: ReportWording, changes: Sequence[FindingChange]) -> Iterator[Block]:
    def state(finding: Finding | None) -> Cell:
        return cell(words.value_text(finding), words.standing(finding)) if finding else cell("–")

    def why(finding: Finding | None) -> Iterator[list[Text]]:
        for graded in finding.facts if finding else ():
            if is_unread(graded) or {Flag.SOURCE_CHANGED, Flag.STALE} & {*graded.flags}:
                yield [
                    *words.source(graded)[:1],
                    muted(_now_reads(words, graded) or graded.reason.say(words.language)),
                ]

    rows = [
        [
            words.named(change.now) if change.now else cell(words.subject(change.finding)),
            state(change.before),
            state(change.now),
            cell(strong(how(words, change)), *list(why(change.now))[:MOST_NAMED]),
        ]
        for change in changes
    ]
    yield TableBlock(words.columns(finding=24, before=16, now=16, change=44), rows)
