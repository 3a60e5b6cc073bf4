"""How a report names things in one language: findings, values, sources and who decided what."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial
from textwrap import shorten
from typing import TypeVar

from babel.dates import format_date
from babel.numbers import format_decimal

from trustladder import services
from trustladder.messages import say
from trustladder.reports.blocks import Block, Cell, Line, Section, Style, Text, cell, paragraph
from trustladder.reports.model import Report
from trustladder.reports.price_terms import unnamed_terms
from trustladder.rules.finding import CheckedFact, Finding, Grade, GradedFact
from trustladder.rules.outage import outage_among, unchecked
from trustladder.rules.review.finding_state import changed_facts
from trustladder.rules.urls import host_of, source_key
from trustladder.rules.verdict import Flag, Outage, Status

# A cell names this many; the evidence at the end names them all.
MOST_NAMED = 5
LONGEST_SUBJECT = 160
UNREVIEWED, DECIDED, UNSUPPORTED = "⚑", "✎", "⚠"
_TRUSTED = (Grade.HIGH, Grade.MEDIUM)

Item = TypeVar("Item")


@dataclass(frozen=True)
class ReportWording:
    report: Report
    language: str

    def __call__(self, key: str, /, **details: object) -> str:
        """A sentence of report.toml, with large numbers written the reader's way."""
        details = {
            name: self.counted(each) if isinstance(each, int) else each for name, each in details.items()
        }
        return say(f"report.{key}", self.language, **details)

    def label(self, kind: str, code: str) -> str:
        return say(f"labels.{kind}.{code}", self.language)

    def number(self, number: int) -> str:
        return format_decimal(number, locale=self.language)

    def counted(self, count: int) -> int | str:
        """A small count stays a number, so that 1 takes the singular."""
        return self.number(count) if count >= 1000 else count

    def day(self, day: date) -> str:
        return format_date(day, self("date_format"), locale=self.language)

    def day_of(self, moment: datetime) -> str:
        return self.day(moment.astimezone(self.report.zone).date())

    def history(self) -> str | None:
        """The notice for a run that is not its study's newest, or None."""
        return history_of(self.report.info, self.language)

    def section(
        self,
        key: str,
        items: Sequence[Item],
        draw: Callable[["ReportWording", Sequence[Item]], Iterable[Block]],
        *,
        before: Sequence[Block] = (),
        appendix: bool = False,
    ) -> Section:
        lead = paragraph(muted(self(f"{key}.lead" if items else f"{key}.empty", count=len(items))))
        return Section(key, self(f"{key}.title"), [lead, *before], items, partial(draw, self), appendix)

    def columns(self, **widths: int) -> list[tuple[str, int]]:
        return [(self(f"column.{name}"), width) for name, width in widths.items()]

    def badge(self, grade: Grade) -> Text:
        return Text(self.label("grade", grade), Style.BADGE, grade)

    def standing(self, about: Finding | GradedFact) -> Line:
        """Its grade, except that an outage is no rejection."""
        if outage := unchecked(about):
            return [strong(self.label("outage", "name")), *map(muted, self.last_grade(outage))]
        return [self.badge(about.grade)]

    def standing_text(self, about: Finding | GradedFact) -> str:
        return " ".join(text.text for text in self.standing(about))

    def last_grade(self, outage: Outage) -> list[str]:
        if not (outage.grade and outage.graded_on):
            return []
        grade, day = self.label("grade", outage.grade), self.day(outage.graded_on)
        return [say("labels.outage.last", self.language, grade=grade, day=day)]

    def reason(self, finding: Finding) -> str:
        return self("outage.why") if unchecked(finding) else finding.reason.say(self.language)

    def needed(self, finding: Finding) -> list[str]:
        steps = [step.say(self.language) for step in finding.to_raise]
        return [self("outage.needed")] if unchecked(finding) else steps

    def subject(self, finding: Finding) -> str:
        """A finding's name, or else its quote: a claim may hold a figure that nothing has checked."""
        names = [name for name in (finding.entity, finding.field, self.qualifiers(finding)) if name]
        first = finding.facts[0].fact
        quote = shorten(first.quote, LONGEST_SUBJECT, placeholder="…")
        return " · ".join(names) or (f"“{quote}”" if quote.strip("…") else self("fact", id=first.id))

    def qualifiers(self, finding: Finding) -> str:
        return ", ".join(filter(None, (finding.period, finding.scope, self.terms(finding))))

    def terms(self, finding: Finding) -> str:
        return unnamed_terms(finding, self.report.info.policy, self.language)

    def named(self, finding: Finding) -> Cell:
        return cell([Text(self.subject(finding)), self.pointer(finding)])

    def pointer(self, finding: Finding) -> Text:
        number = self.report.number(finding)
        return Text(f"[{number}]", Style.MUTED, finding=number)

    def value_text(self, finding: Finding) -> str:
        """A finding's value in words, and never a figure that the finding does not stand by."""
        if finding.value is not None and finding.grade is not Grade.REJECTED:
            return finding.value
        if finding.conflict:
            return self("value.open", values=" / ".join(side.value for side in finding.sides[:MOST_NAMED]))
        trusted = (each for each in finding.facts if (was := unchecked(each)) and was.grade in _TRUSTED)
        last = next(trusted, None) if unchecked(finding) else None
        return self("value.last", value=last.fact.value) if last else self("value.none")

    def value(self, finding: Finding) -> Line:
        stands = finding.value is not None and finding.grade is not Grade.REJECTED
        style = Style.STRONG if stands else Style.PLAIN
        return [
            Text(self.value_text(finding), style, finding=self.report.number(finding)),
            self.pointer(finding),
        ]

    def support(self, finding: Finding) -> Line:
        count = finding.independent_sources
        return [muted(self("sources", count=count))] if count else []

    def source(self, graded: GradedFact, *, whole_url: bool = False) -> Line:
        cited = graded.fact.source_url
        name = cited if whole_url else host_of(cited) or cited
        if graded.tier is None:
            return [Text(name.strip() or self("no_url"))]
        details = [self.label("tier", graded.tier)]
        if graded.published:
            details.append(self.day(graded.published))
        elif graded.verdict.status not in (Status.URL_KHONG_TON_TAI, Status.SOURCE_UNREADABLE):
            details.append(self("undated"))
        return [Text(name, url=cited), Text(" · ".join(details), Style.MUTED)]

    def sources(self, facts: Iterable[GradedFact]) -> list[Line]:
        pages = list({source_key(graded.fact.source_url): graded for graded in facts}.values())
        return [*map(self.source, pages[:MOST_NAMED]), self.more(pages)]

    def more(self, items: Sequence[object]) -> Line:
        left_out = len(items) - MOST_NAMED
        return [muted(self("more", count=left_out))] if left_out > 0 else []

    def status(self, graded: GradedFact | CheckedFact) -> Line:
        status = graded.verdict.status
        return [Text(self.label("status", status), Style.STRONG), muted(f"({status})")]

    def flags(self, flags: Iterable[Flag]) -> str:
        return ", ".join(f"{self.label('flag', flag)} ({flag})" for flag in flags)

    def marks(self, finding: Finding) -> list[Text]:
        """That a person had a hand in a finding, or has yet to, and that the judge did not bear it out."""
        marks = self.doubts(finding)
        decisions = self.report.decisions_on(*finding.facts)
        for deed in ("decided", "dated", "answered"):
            if names := dict.fromkeys(made.by for made in decisions if _deed(made) == deed):
                marks.append(muted(f"{DECIDED} {self(deed, by=', '.join(names))}"))
        marks += self.source_news(finding)
        if waiting := sum(graded.needs_review for graded in finding.facts):
            marks.append(Text(f"{UNREVIEWED} {self('unreviewed', count=waiting)}", colour=Grade.LOW))
        return marks

    def source_news(self, finding: Finding) -> list[Text]:
        """A new figure that nobody has taken yet, and a page that is down while others hold the finding."""
        news = [Text(f"{UNSUPPORTED} {each}", colour=Grade.LOW) for each in self.new_figures(finding)]
        if not unchecked(finding) and (outage := outage_among(finding.facts)):
            news.append(muted(" ".join([self("outage.partly"), *self.last_grade(outage)])))
        return news

    def new_figures(self, finding: Finding) -> list[str]:
        said = (
            self("new_figure", site=host_of(each.fact.source_url), before=each.fact.value, now=new)
            for each in changed_facts(finding)
            if (new := each.verdict.new_figure)
        )
        return list(dict.fromkeys(said))[:MOST_NAMED]

    def judgement(self, supported: bool | None) -> str:
        return self(
            f"judge.{'unjudged' if supported is None else 'supported' if supported else 'unsupported'}"
        )

    def doubts(self, finding: Finding) -> list[Text]:
        sentence = self.report.sentence_of(finding)
        return [self.doubt(sentence)] if sentence and not sentence.supported else []

    def doubt(self, sentence: services.JudgedSentence) -> Text:
        """For a sentence that is unsupported or was not judged. One of a recommendation's is repeated."""
        mark = self.judgement(sentence.supported)
        if sentence.recommendation:
            mark = self("judge.sentence", verdict=mark, sentence=sentence.text)
        if sentence.supported is None:
            return muted(mark)
        return Text(f"{UNSUPPORTED} {mark}", colour=Grade.REJECTED)

    def fact_marks(self, graded: GradedFact) -> list[Text]:
        marks = [Text(f"{DECIDED} {self.decision(made)}") for made in self.report.decisions_on(graded)]
        if graded.verdict.not_judged:
            marks.append(muted(graded.verdict.not_judged.say(self.language)))
        if graded.needs_review:
            marks.append(Text(f"{UNREVIEWED} {self('awaits_review')}", colour=Grade.LOW))
        return marks

    def decision(self, decision: services.Decision) -> str:
        made = self(f"action.{decision.action}", by=decision.by, day=self.day_of(decision.at))
        if decision.reply:
            made += f" ({decision.reply.said.say(self.language)})"
        return f"{made}: {decision.note}" if decision.note else made


def history_of(info: services.RunInfo, language: str) -> str | None:
    if not info.is_history:
        return None
    return say("report.history", language, run=info.id, current=info.current)


def _deed(decision: services.Decision) -> str:
    """A date or an answer reaches facts that nobody has looked at, which are not "reviewed"."""
    if decision.action is services.Action.DATE:
        return "dated"
    return "answered" if decision.reply else "decided"


def muted(text: str) -> Text:
    return Text(text, Style.MUTED)


def strong(text: str) -> Text:
    return Text(text, Style.STRONG)
