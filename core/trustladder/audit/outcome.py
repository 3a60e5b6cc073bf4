"""The verdict on each sentence, read off its facts as they stand after review."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from trustladder.inputs.cited.report import CitedReport, Sentence
from trustladder.messages import Message, message
from trustladder.monitor.suspicion import suspicion
from trustladder.rules.evidence import REVIEW_FLAGS
from trustladder.rules.finding import GradedFact, Ruling
from trustladder.rules.review.decisions import Action, Decision
from trustladder.rules.verdict import Status
from trustladder.run import Run


class Support(StrEnum):
    """A sentence has the first of these that any of its facts has."""

    UNSUPPORTED = "UNSUPPORTED"
    UNVERIFIABLE = "UNVERIFIABLE"
    UNCITED = "UNCITED"
    SUPPORTED = "SUPPORTED"


SHOWN = (Support.SUPPORTED, Support.UNSUPPORTED, Support.UNCITED, Support.UNVERIFIABLE)


@dataclass(frozen=True)
class Check:
    graded: GradedFact
    verdict: Support
    reason: Message
    decision: Decision | None  # the latest that stands

    @property
    def quote(self) -> str | None:
        """Only words that are in the source."""
        return self.graded.fact.quote if self.graded.verdict.passages else None


@dataclass(frozen=True)
class Audited:
    sentence: Sentence
    checks: tuple[Check, ...]

    @property
    def weakest(self) -> Check:
        return min(self.checks, key=lambda check: list(Support).index(check.verdict))

    @property
    def verdict(self) -> Support:
        return self.weakest.verdict

    @property
    def suspicion(self) -> int:
        return max(suspicion(check.graded.scores) for check in self.checks)


@dataclass(frozen=True)
class Audit:
    report: CitedReport
    run: Run
    sentences: Mapping[int, Audited]  # by number

    @classmethod
    def of(cls, report: CitedReport, run: Run, decisions: Iterable[Decision] = ()) -> "Audit":
        made, facts = defaultdict(list), defaultdict(list)
        for decision in decisions:
            for id in () if decision.undone or decision.action is Action.UNDO else decision.facts:
                made[id].append(decision)
        for graded in run.facts:
            facts[graded.fact.id.partition(".")[0]].append(graded)
        sentences = {
            each.number: Audited(
                each, tuple(_check(each, one, made[one.fact.id]) for one in facts[str(each.number)])
            )
            for _, each in report.audited()
        }
        return cls(report, run, sentences)

    @property
    def counts(self) -> Counter[Support]:
        return Counter(each.verdict for each in self.sentences.values())

    def to_dict(self, language: str) -> dict[str, Any]:
        """What `trustladder audit --json` prints."""
        sentences = [
            {
                "text": each.sentence.text,
                "urls": list(each.sentence.urls),
                "verdict": each.verdict.value,
                "quote": " … ".join(dict.fromkeys(filter(None, (check.quote for check in each.checks))))
                or None,
                "suspicion": each.suspicion,
                "reason": each.weakest.reason.say(language),
                "facts": [check.graded.fact.id for check in each.checks],
            }
            for each in self.sentences.values()
        ]
        return {"references": list(self.report.references), "sentences": sentences}


def _check(sentence: Sentence, graded: GradedFact, decisions: list[Decision]) -> Check:
    corrected = any("value" in each.edits for each in decisions)
    return Check(graded, *_verdict(sentence, graded, corrected), decisions[-1] if decisions else None)


def _verdict(sentence: Sentence, graded: GradedFact, corrected: bool) -> tuple[Support, Message]:
    status = graded.verdict.status
    if graded.ruling is Ruling.REJECT:
        return Support.UNSUPPORTED, message("audit.reason.rejected")
    if corrected:  # the fact is mended, but the report still says what it said
        return Support.UNSUPPORTED, message("audit.reason.corrected", value=graded.fact.value)
    if graded.ruling is Ruling.ACCEPT:
        return Support.SUPPORTED, message("audit.reason.accepted")
    if not graded.fact.source_url:
        if sentence.lost:
            return Support.UNVERIFIABLE, message("audit.reason.lost", marks=", ".join(sentence.lost))
        return Support.UNCITED, message("audit.reason.uncited")
    if status in (Status.URL_KHONG_TON_TAI, Status.SOURCE_UNREADABLE):
        return Support.UNVERIFIABLE, graded.reason
    if status in (Status.NO_QUOTE, Status.QUOTE_KHONG_KHOP) and not graded.verdict.found_at:
        return Support.UNSUPPORTED, message("audit.reason.no_passage")
    if status is not Status.OK or not REVIEW_FLAGS.isdisjoint(graded.flags):
        return Support.UNSUPPORTED, graded.reason
    if graded.verdict.not_judged:
        return Support.UNVERIFIABLE, graded.verdict.not_judged
    return Support.SUPPORTED, message("audit.reason.supported")
