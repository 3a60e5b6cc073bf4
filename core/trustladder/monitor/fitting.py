"""Fitting the monitor's weights to labelled matches."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from trustladder.errors import InputError
from trustladder.messages import message
from trustladder.monitor.evaluation import Evaluation
from trustladder.monitor.suspicion import hint_and_alarm, suspicion
from trustladder.monitor.weights import LEAST, MOST, Weights
from trustladder.rules.verdict import Guard, Score

FEWEST, FEWEST_OF_A_SORT = 50, 10
_FOLDS = 5
_ROUNDS = 300
# Few labels have an undated source, and chance among them must not make every such fact suspect.
_MOST_FITTED = Weights(MOST.base, {**MOST.hint, Guard.FRESHNESS: 1.0}, MOST.alarm)
# How much evidence the starting weights are worth: about five flagged matches a guard, and fifty clean ones.
_TRUST = Weights(50, dict.fromkeys(Guard, 3.0), dict.fromkeys(Guard, 3.0))


@dataclass(frozen=True, slots=True)
class Example:
    scores: tuple[Score, ...]
    wrong: bool
    source: str  # matches on one source are alike, so they are held out together


@dataclass(frozen=True)
class FittedWeights:
    weights: Weights
    held_out: list[int]  # each example's suspicion, by weights that were fitted without its source


def fit(examples: Sequence[Example], start: Weights) -> FittedWeights:
    """Where the examples say little about a guard, its weights stay near `start`."""
    wrong = sum(example.wrong for example in examples)
    honest = len(examples) - wrong
    if len(examples) < FEWEST or min(wrong, honest) < FEWEST_OF_A_SORT:
        raise InputError(
            message("claims.fit.too_few", wrong=wrong, honest=honest, fewest=FEWEST, each=FEWEST_OF_A_SORT)
        )
    risks = np.array([_risks(example.scores) for example in examples])
    labels = np.array([example.wrong for example in examples])
    folds = _folds(examples)
    others = (np.array(folds) != fold for fold in range(_FOLDS))
    without = [_likeliest(risks[kept], labels[kept], start) for kept in others]
    held_out = [
        suspicion(example.scores, without[fold]) for example, fold in zip(examples, folds, strict=True)
    ]
    return FittedWeights(_likeliest(risks, labels, start), held_out)


def evaluate(suspicions: Sequence[int], examples: Sequence[Example]) -> Evaluation:
    return Evaluation(suspicions, [example.wrong for example in examples])


def _risks(scores: Sequence[Score]) -> list[float]:
    """In the order of `Weights.to_list`."""
    hints, alarms = dict.fromkeys(Guard, 0.0), dict.fromkeys(Guard, 0.0)
    for score in scores:
        hint, alarm = hint_and_alarm(score)
        hints[score.guard] += hint
        alarms[score.guard] += alarm
    return Weights(1, hints, alarms).to_list()


def _folds(examples: Sequence[Example]) -> list[int]:
    """By source, unless there are too few sources to go round."""
    sources = {source: number for number, source in enumerate(sorted({each.source for each in examples}))}
    if len(sources) < _FOLDS:
        return [number % _FOLDS for number in range(len(examples))]
    return [sources[example.source] % _FOLDS for example in examples]


def _likeliest(risks: np.ndarray, wrong: np.ndarray, start: Weights) -> Weights:
    """By expectation-maximisation: the blame for each wrong match is split among its risks, and a weight
    becomes the blame that it took over the risk that it ran."""
    prior, trust, least, most = (np.array(each.to_list()) for each in (start, _TRUST, LEAST, _MOST_FITTED))
    ran, of_wrong = risks.sum(axis=0) + trust, risks[wrong]
    weights = prior
    for _ in range(_ROUNDS):
        blame = weights * (of_wrong.T @ (1 / -np.expm1(-of_wrong @ weights)))
        weights = np.clip((blame + trust * prior) / ran, least, most)
    return Weights.from_list(weights.round(3).tolist())
