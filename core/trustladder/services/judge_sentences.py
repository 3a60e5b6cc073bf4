"""The finished report's sentences, each read against the passages that it rests on."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from trustladder.judge.interface import Answer, Judge, JudgeQuestion, NotJudged, Opinion, ask_all
from trustladder.judge.questions import passages_of, question_about_figure, statement
from trustladder.judge.verdicts import judge_score
from trustladder.messages import message
from trustladder.rules.finding import Finding, GradedFact, Ruling
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Status
from trustladder.services.recommendations import Recommendation
from trustladder.store.database import Store
from trustladder.store.findings import Findings
from trustladder.store.judge_cache import CacheOnlyJudge
from trustladder.text.clean import clean
from trustladder.text.layout import Layout

_MOST_TRIES = 3  # sources that a sentence is read against before it is marked


@dataclass(frozen=True, slots=True)
class JudgedSentence:
    text: str
    answer: Answer
    finding: str | None = None  # the id of its first fact
    recommendation: int | None = None

    @property
    def supported(self) -> bool | None:
        """Whether the judge found support; None when it was not judged."""
        return self.answer.supported if isinstance(self.answer, Opinion) else None


def judged_sentences(
    store: Store, run_id: int, findings: Findings, recommendations: Sequence[Recommendation]
) -> list[JudgedSentence]:
    """The report's sentences, each with the judge's opinion.

    From stored opinions alone: what was written since is "not judged". Empty for a run with no judge.
    """
    with store.read_run(run_id) as ledger:
        name = ledger.run.judge
        return (
            read_sentences(findings, recommendations, CacheOnlyJudge(ledger.session, *name)) if name else []
        )


def read_sentences(
    findings: Findings,
    recommendations: Sequence[Recommendation],
    judge: Judge,
    progress: Callable[[int, int], None] | None = None,
) -> list[JudgedSentence]:
    """One source that supports a sentence is enough, so the next is asked only after a miss."""
    unread = [*_of_findings(findings), *_of_recommendations(recommendations, findings.snapshots)]
    sentences = [sentence for sentence, _ in unread]
    for turn in range(_MOST_TRIES):
        asked = {
            place: questions[turn]
            for place, (_, questions) in enumerate(unread)
            if turn < len(questions) and not sentences[place].supported
        }
        answers = ask_all(judge, list(asked.values()), progress)
        for place, question in asked.items():
            if isinstance(answers[question], Opinion) or sentences[place].supported is None:
                sentences[place] = replace(sentences[place], answer=answers[question])
    return sentences


def _of_findings(findings: Findings) -> Iterator[tuple[JudgedSentence, list[JudgeQuestion]]]:
    """A finding is read in the words, and so the language, of each fact that holds its value."""
    for finding in findings.all():
        holders = _holders(finding)
        if not holders or any(each.ruling is Ruling.ACCEPT for each in holders):
            continue  # nothing is stated, or a person has had the last word
        # Where the judge could not read a fact, it can't read the same passage for its finding.
        judged = [each for each in holders if judge_score(each.verdict)][:_MOST_TRIES]
        unread = NotJudged(holders[0].verdict.not_judged or message("judge.not.unread"))
        yield (
            JudgedSentence(statement(holders[0].fact), unread, finding=finding.facts[0].fact.id),
            [
                question_about_figure(each.fact, each.verdict, _source(each, findings.snapshots))
                for each in judged
            ],
        )


def _of_recommendations(
    recommendations: Sequence[Recommendation], snapshots: Mapping[str, Snapshot]
) -> Iterator[tuple[JudgedSentence, list[JudgeQuestion]]]:
    for advice in recommendations:
        sources = [
            [_passages(each, snapshots) for each in holders[:_MOST_TRIES]]
            for basis in advice.basis
            if (holders := [each for each in _holders(basis.finding) if each.verdict.status is Status.OK])
        ]
        # Each try takes one source of every finding.
        tries = [
            tuple(dict.fromkeys(passage for some in sources for passage in some[turn % len(some)]))
            for turn in range(max(map(len, sources), default=0))
        ]
        for text in _split(advice.text):
            yield (
                JudgedSentence(text, NotJudged(message("judge.not.empty")), recommendation=advice.id),
                [JudgeQuestion(text, passages) for passages in tries],
            )


def _holders(finding: Finding) -> list[GradedFact]:
    """Not those whose quote has gone from its source, which leaves no passage to read."""
    ids = {id for side in finding.sides if side.preferred for id in side.facts}
    return [graded for graded in finding.facts if graded.fact.id in ids and not graded.verdict.last_seen]


def _passages(graded: GradedFact, snapshots: Mapping[str, Snapshot]) -> tuple[str, ...]:
    return passages_of(graded.fact, graded.verdict, _source(graded, snapshots))


def _source(graded: GradedFact, snapshots: Mapping[str, Snapshot]) -> Snapshot:
    return snapshots[source_key(graded.fact.source_url)]


def _split(text: str) -> Iterator[str]:
    for line in clean(text).splitlines():
        layout, start = Layout(line), 0
        while rest := line[start:].lstrip():
            start = len(line) - len(rest)
            end = max(layout.sentence_at(start).end, start + 1)
            if any(map(str.isalpha, sentence := line[start:end])):
                yield sentence
            start = end
