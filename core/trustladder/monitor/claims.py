"""How suspicious a claim is, given its source's text and no quote. docs/monitor.md explains the model."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from math import exp, log

from trustladder.judge.interface import Answer, Judge, JudgeQuestion, NotJudged, Opinion, ask_all
from trustladder.messages import Message
from trustladder.monitor.coverage import IndexedSource, Statement, indexed, statements_of
from trustladder.monitor.signs import signs_of, unheld_figures
from trustladder.text.clean import clean
from trustladder.text.span import Span

SUPPORTED_BELOW = 50
_SUREST = 0.999  # no judge is believed beyond this


@dataclass(frozen=True)
class SentenceScore:
    text: str
    passages: tuple[Span, ...]  # the sentences of the cleaned source that cover it, the best first
    quotes: tuple[str, ...]  # their words
    unheld: tuple[str, ...]  # its figures that those passages don't bear out
    signs: Mapping[str, float]
    answer: Answer | None = None  # the judge's

    @property
    def question(self) -> JudgeQuestion:
        in_order = sorted(zip(self.passages, self.quotes, strict=True))
        return JudgeQuestion(self.text, tuple(quote for _, quote in in_order))

    @property
    def log_odds(self) -> float:
        by_words = _weigh("sentence", self.signs)
        if not isinstance(self.answer, Opinion):
            return by_words
        return _weigh("judged", {"words": by_words, "judge": log_odds_against(self.answer)})


@dataclass(frozen=True)
class ClaimScore:
    sentences: tuple[SentenceScore, ...]  # at least one

    @property
    def suspicion(self) -> float:
        """0 to 100, unrounded. The odds of a claim's sentences add up, with an allowance for their number."""
        if not any(sentence.passages for sentence in self.sentences):
            return 100.0
        each = [sentence.log_odds for sentence in self.sentences]
        most = max(each)
        total = most + log(sum(exp(one - most) for one in each)) + _weigh("length", length_signs(len(each)))
        return 100 / (1 + exp(-total))

    @property
    def supported(self) -> bool:
        return self.suspicion < SUPPORTED_BELOW and self.not_judged is None

    @property
    def not_judged(self) -> Message | None:
        """Why a judge that was asked gave no opinion on some sentence."""
        answers = (sentence.answer for sentence in self.sentences)
        return next((answer.reason for answer in answers if isinstance(answer, NotJudged)), None)

    @property
    def weakest(self) -> SentenceScore:
        return max(self.sentences, key=lambda sentence: sentence.log_odds)


def score_claim(claim: str, source_text: str) -> ClaimScore:
    """By words and figures alone. Spans are offsets into `clean(source_text)`, as a snapshot's text is."""
    source = indexed(source_text)
    return ClaimScore(tuple(_score(each, source) for each in statements_of(clean(claim), source.language)))


def score_claims(
    pairs: Sequence[tuple[str, str]], progress: Callable[[int, int], None] | None = None
) -> list[ClaimScore]:
    """Each claim against its source's text. They are taken by source, so that each is indexed once."""
    scores = {}
    for place in sorted(range(len(pairs)), key=lambda place: pairs[place][1]):
        scores[place] = score_claim(*pairs[place])
        if progress:
            progress(len(scores), len(pairs))
    return [scores[place] for place in range(len(pairs))]


def with_judge(
    scores: Sequence[ClaimScore], judge: Judge, progress: Callable[[int, int], None] | None = None
) -> list[ClaimScore]:
    """The same claims, with the judge's answer on each sentence that has a passage to be read against."""
    questions = [each.question for score in scores for each in score.sentences if each.passages]
    answers = ask_all(judge, questions, progress)

    def answered(sentences: Iterable[SentenceScore]) -> ClaimScore:
        return ClaimScore(tuple(replace(each, answer=answers.get(each.question)) for each in sentences))

    return [answered(score.sentences) for score in scores]


def length_signs(sentences: int) -> dict[str, float]:
    return {"several_sentences": sentences > 1, "log_sentences": log(sentences)}


def log_odds_against(opinion: Opinion) -> float:
    support = min(max(opinion.support, 1 - _SUREST), _SUREST)
    return log((1 - support) / support)


def _score(statement: Statement, source: IndexedSource) -> SentenceScore:
    covering = source.covering(statement)
    spans = tuple(sentence.span for sentence in covering)
    unheld = unheld_figures(statement, list(map(source.passage, spans)))
    return SentenceScore(
        statement.text,
        spans,
        quotes=tuple(span.of(source.text) for span in spans),
        unheld=tuple(statement.quote(hit.tokens) for hit in unheld),
        signs=signs_of(statement, source, covering),
    )


def _weigh(part: str, signs: Mapping[str, float]) -> float:
    weights = _weights()[part]
    return weights.get("bias", 0) + sum(weights[name] * sign for name, sign in signs.items())


@cache
def _weights() -> dict[str, dict[str, float]]:
    return dict(json.loads((files(__package__) / "claim_weights.json").read_text(encoding="utf-8")))
