"""The verdict on each sentence, read off its facts as they stand after review."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from trustladder.auditing.claimed_figures import read_claim
from trustladder.auditing.support import contradiction_in
from trustladder.inputs.cited.report import CitedReport, CitedSentence
from trustladder.messages import DEFAULT_LANGUAGE, Message, message
from trustladder.monitor.suspicion import suspicion
from trustladder.rules.evidence import REVIEW_FLAGS
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import GradedFact, Ruling
from trustladder.rules.review.decisions import Action, Decision
from trustladder.rules.snapshot import Access, Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Status
from trustladder.run import Run
from trustladder.text.figures import Quantity


class Support(StrEnum):
    """A sentence has the first of these that any of its facts has."""

    UNSUPPORTED = "UNSUPPORTED"
    UNVERIFIABLE = "UNVERIFIABLE"
    UNCITED = "UNCITED"
    SUPPORTED = "SUPPORTED"


SHOWN = (Support.SUPPORTED, Support.UNSUPPORTED, Support.UNCITED, Support.UNVERIFIABLE)
# People are shown a contradicted sentence apart from the others that are UNSUPPORTED.
CONTRADICTED = "CONTRADICTED"
MARKS = (SHOWN[0], CONTRADICTED, *SHOWN[1:])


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

    @property
    def is_contradicted(self) -> bool:
        return self.verdict is Support.UNSUPPORTED and contradiction_in(self.graded.verdict) is not None

    @property
    def mark(self) -> str:
        return CONTRADICTED if self.is_contradicted else self.verdict

    @property
    def source_figure(self) -> str | None:
        """What the source gives in place of the sentence's figure."""
        right = self.graded.verdict.suggestion
        return right.value if right and self.is_contradicted else None


@dataclass(frozen=True)
class Audited:
    sentence: CitedSentence
    checks: tuple[Check, ...]
    unread: tuple[Snapshot, ...] = ()  # sources that it cites beside those that it was checked against

    @property
    def weakest(self) -> Check:
        return min(
            self.checks, key=lambda check: (list(Support).index(check.verdict), not check.is_contradicted)
        )

    @property
    def verdict(self) -> Support:
        return self.weakest.verdict

    @property
    def mark(self) -> str:
        return self.weakest.mark

    @property
    def corrected(self) -> str | None:
        """The sentence with the source's figures, where those are all that is wrong with it."""
        wrong = [check for check in self.checks if check.verdict is not Support.SUPPORTED]
        figures = [(check.graded.fact, check.source_figure) for check in wrong if check.source_figure]
        return with_figures(self.sentence.text, figures) if wrong and len(figures) == len(wrong) else None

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
        sentences = {}
        for _, each in report.audited():
            checks = tuple(_check(each, one, made[one.fact.id]) for one in facts[str(each.number)])
            sentences[each.number] = Audited(each, checks, _unread(each, checks, run))
        return cls(report, run, sentences)

    @property
    def counts(self) -> Counter[Support]:
        return Counter(each.verdict for each in self.sentences.values())

    @property
    def marks(self) -> Counter[str]:
        return Counter(each.mark for each in self.sentences.values())

    def to_dict(self, language: str = DEFAULT_LANGUAGE) -> dict[str, Any]:
        """What `trustladder audit --json` prints."""
        sentences = [
            {
                "text": each.sentence.text,
                "urls": list(each.sentence.urls),
                "verdict": each.verdict.value,
                "contradicted": each.weakest.is_contradicted,
                "source_figure": each.weakest.source_figure,
                "corrected": each.corrected,
                "unread_urls": [source.url for source in each.unread],
                "quote": " … ".join(dict.fromkeys(filter(None, (check.quote for check in each.checks))))
                or None,
                "suspicion": each.suspicion,
                "reason": each.weakest.reason.say(language),
                "facts": [check.graded.fact.id for check in each.checks],
            }
            for each in self.sentences.values()
        ]
        notes = [each.say(language) for each in self.report.notes]
        return {"references": list(self.report.references), "sentences": sentences, "notes": notes}


def _unread(sentence: CitedSentence, checks: Iterable[Check], run: Run) -> tuple[Snapshot, ...]:
    named = {source_key(check.graded.fact.source_url) for check in checks}
    keys = (key for key in dict.fromkeys(map(source_key, sentence.urls)) if key not in named)
    others = (run.snapshots[key] for key in keys if key in run.snapshots)
    return tuple(source for source in others if source.access is not Access.READ)


def _check(sentence: CitedSentence, graded: GradedFact, decisions: list[Decision]) -> Check:
    corrected = any("value" in each.edits for each in decisions)
    return Check(graded, *_verdict(sentence, graded, corrected), decisions[-1] if decisions else None)


def _verdict(sentence: CitedSentence, graded: GradedFact, corrected: bool) -> tuple[Support, Message]:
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
        return Support.UNSUPPORTED, contradiction_in(graded.verdict) or graded.reason
    if graded.verdict.not_judged:
        return Support.UNVERIFIABLE, graded.verdict.not_judged
    return Support.SUPPORTED, message("audit.reason.supported")


def with_figures(sentence: str, wrong: Iterable[tuple[GroundedFact, str]]) -> str | None:
    """None where it is not plain which words are the wrong figure's."""
    for fact, right in wrong:
        ours, theirs = read_claim(fact.value).passage, read_claim(right).passage
        if len(ours.amounts) != 1 or len(theirs.amounts) != 1:
            return None
        old, new = ours.amounts[0], theirs.amounts[0]
        passage = read_claim(sentence).passage
        places = [hit for hit in passage.amounts if passage.quote(hit.tokens) == ours.quote(old.tokens)]
        if len(places) != 1 or not isinstance(old.meaning, Quantity) or not isinstance(new.meaning, Quantity):
            return None
        start, end = passage.span(places[0].tokens)
        words = _as_ours(ours.quote(old.tokens), old.meaning, new.meaning) or theirs.quote(new.tokens)
        sentence = passage.text[:start] + words + passage.text[end:]
    return sentence


def _as_ours(words: str, old: Quantity, new: Quantity) -> str | None:
    """Where only the digits differ, the sentence keeps its own way with units: "$5 million", "40 shops"."""
    is_alike = old.scale == new.scale and (old.amount < 0) == (new.amount < 0) and old.written and new.written
    mended = words.replace(old.written, new.written, 1)
    # The source's separators may be another language's.
    read = [hit.meaning for hit in read_claim(mended).passage.amounts]
    return mended if is_alike and [getattr(each, "amount", None) for each in read] == [new.amount] else None
