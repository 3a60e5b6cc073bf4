"""Each competitor in a few lines: its main figures, where it stands out, and what is missing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from trustladder.reports.blocks import Block, Cell, Line, Section, TableBlock, Text, cell
from trustladder.reports.comparison_text import MOST_NAMES, brief, field_name, figure, topic_text
from trustladder.reports.wording import MOST_NAMED, ReportWording, muted, strong
from trustladder.rules.comparison.competitors import competitor, grouped
from trustladder.rules.comparison.entries import ComparedFinding
from trustladder.rules.finding import Grade
from trustladder.rules.outage import unchecked

LONGEST_VALUE = 120  # beyond this it is a passage, and no figure
_COMMON_SHARE = 1 / 4  # of the competitors


def profiles(words: ReportWording) -> Iterator[Section]:
    """The report's section on each competitor; none for a run without competitors."""
    named = (each for each in words.report.side_by_side.entries if each.is_placed)
    if theirs := list(grouped(named, competitor).values()):
        yield words.section("profiles", theirs, _table)


def surest(entries: Iterable[ComparedFinding]) -> list[ComparedFinding]:
    """Those that may be stated: the best graded first, with measures and competitors taking turns."""
    stated = [each for each in entries if each.value and len(each.value) <= LONGEST_VALUE]
    stated.sort(key=lambda each: each.basis.period[-7:], reverse=True)
    stated.sort(key=lambda each: list(Grade).index(each.finding.grade))
    for kind in (lambda each: (competitor(each), each.subject.measure), competitor):
        groups = grouped(stated, kind).values()
        turn = {each: place for group in groups for place, each in enumerate(group)}
        stated.sort(key=lambda each: (list(Grade).index(each.finding.grade), turn[each]))
    return stated


def _table(words: ReportWording, competitors: Sequence[Sequence[ComparedFinding]]) -> Iterator[Block]:
    headings = [words("column.entity"), brief(words, "profile.known"), brief(words, "profile.stands_out")]
    rows = [[_name(words, own), _known(words, own), _stands_out(words, own)] for own in competitors]
    yield TableBlock(list(zip(headings, (16, 46, 38), strict=True)), rows)


def _name(words: ReportWording, own: Sequence[ComparedFinding]) -> Cell:
    grades = Counter(each.finding.grade for each in own if not unchecked(each.finding))
    counts = (
        brief(words, "profile.counts", count=grades[each], grade=words.label("grade", each))
        for each in Grade
        if grades[each]
    )
    return cell(strong(own[0].finding.entity or ""), muted(", ".join(counts)))


def _known(words: ReportWording, own: Sequence[ComparedFinding]) -> Cell:
    def line(entry: ComparedFinding) -> Line:
        field, qualifiers = field_name(words, entry.finding), words.qualifiers(entry.finding)
        name = Text(f"{field} ({qualifiers}):" if qualifiers else f"{field}:")
        return [name, *figure(words, entry), words.badge(entry.finding.grade)]

    if not (stated := surest(own)):
        return cell(muted(brief(words, "profile.nothing")))
    return cell(*map(line, stated[:MOST_NAMED]), words.more(stated))


def _stands_out(words: ReportWording, own: Sequence[ComparedFinding]) -> Cell:
    compared = [each for each in words.report.side_by_side.comparisons if each.compares]
    ends = [
        [strong(brief(words, f"profile.{key}")), Text(topic_text(words, one.ranked)), words.badge(one.grade)]
        for one in compared
        for key, end in (("lowest", one.lowest), ("highest", one.highest))
        if len(end) < len(one.ranked) and any(each in own for each in end)
    ]
    measured = {each.subject.measure for each in own if each.value}
    # What hardly any competitor has is no gap in the others.
    enough = len(words.report.findings.entities) * _COMMON_SHARE
    common = [one for one in compared if len(one.ranked) >= enough]
    gaps = {one.lead.subject.measure: one for one in common[::-1] if one.lead.subject.measure not in measured}
    missing = "; ".join(topic_text(words, one.ranked) for one in [*gaps.values()][:MOST_NAMES])
    gap = missing and muted(brief(words, "profile.missing", topics=missing))
    return cell(*ends[:MOST_NAMED], words.more(ends), gap) if ends or gap else cell(muted("–"))
