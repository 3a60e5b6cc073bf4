"""Measure how many true and wrong figures pass, or fit the ranker of rules/binding.

    python benchmarks/binding.py FOLDER SET... [--misses] [--judge]
    python benchmarks/binding.py FOLDER SET... --fit [--write]

FOLDER holds the public data. `--fit` gives cross-validated rates: no source
is in both the facts that are fitted and the facts that are measured.
The shipped weights take these sets. Adding english1 let more wrong Vietnamese figures pass.

    {kpi-edgar,tat-qa,news,pricing}{,-held} statements scans round{1..7}
"""

import argparse
import json
from collections import defaultdict
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from unittest.mock import patch

import numpy as np
from labelled_figures import passes, rates, read_sets, verified

from trustladder.judge import open_judge
from trustladder.rules.binding import binding
from trustladder.rules.binding.ranking import is_beside, rivals_of

FOLDS = 5
STEPS = 400
WRONG_COSTS = 1.5  # against 1 for a true fact that is queued
START = {"alone": 0.4, "against": 2.5}  # where a weight stays if the facts say little about it
TRUST = 1.5  # in that start
BIASES = {"alone": 5.0, "beside": -0.1, "elsewhere": 2.0}


@dataclass
class Example:
    set: str
    fold: int
    true: bool
    doubts: dict | None  # None where the guards stop it without the ranker
    rivals: list  # of (doubts, whether it stands beside the quoted figure)


def examples_of(name, rows):
    seen = {}

    def recording(question, own):
        rivals = rivals_of(question, own)
        if own.is_confirmed:
            others = [(each.doubts, is_beside(own.figure, each.figure)) for each in rivals]
            seen.setdefault(_key(lambda key: getattr(question.fact, key)), (own.doubts, others))
        return rivals

    with (
        patch.object(binding, "rivals_ahead", recording),
        patch.object(binding, "weighed", lambda own, _: own),
    ):
        for number, row in enumerate(rows):
            seen.clear()
            for fact, result in verified(row):
                doubts, rivals = seen.get(_key(fact.get), ({}, [])) if passes(result) else (None, [])
                yield Example(name, number % FOLDS, fact["kind"] == "true", doubts, rivals)


def _key(get):
    return tuple(
        "".join((get(key) or "").split()) for key in ("entity", "field", "period", "scope", "value", "quote")
    )


class Design:
    """The weights are one vector: the three biases, then those of "alone", then those of "against"."""

    def __init__(self, examples, names):
        def row(doubts):
            return np.array([doubts.get(name, 0.0) for name in names])

        nothing = np.zeros(len(names))
        self.alone = np.array([[1, 0, 0, *-row(each.doubts), *nothing] for each in examples])
        pairs = [(at, *rival) for at, each in enumerate(examples) for rival in each.rivals]
        self.owners = np.array([at for at, _, _ in pairs])
        self.against = np.array(
            [
                [0, near, not near, *nothing, *row(theirs) - row(examples[at].doubts)]
                for at, theirs, near in pairs
            ]
        )
        self.true = np.array([each.true for each in examples])

    def chances(self, weights):
        """Alone and against the best rival, and that rival's row."""
        odds = self.against @ weights
        order = np.lexsort((odds, self.owners))
        owners, first = np.unique(self.owners[order], return_index=True)
        against, rows = np.ones(len(self.true)), np.zeros_like(self.alone)
        against[owners], rows[owners] = _chance(odds[order[first]]), self.against[order[first]]
        return _chance(self.alone @ weights), against, rows


def _chance(odds):
    return 1 / (1 + np.exp(-odds))


def fitted(examples, names):
    """By gradient descent. No doubt may speak for a figure, nor a tie with the one beside it pass."""
    design = Design(examples, names)
    start = np.array([*BIASES.values(), *np.repeat(list(START.values()), len(names))])
    least, most = np.zeros(len(start)), np.full(len(start), np.inf)
    least[1], most[1] = -np.inf, BIASES["beside"]
    weights, speed = start, np.zeros(len(start))
    for _ in range(STEPS):
        alone, against, rows = design.chances(weights)
        both = np.minimum(alone * against, 1 - 1e-9)
        pull = np.where(design.true, -1, WRONG_COSTS * both / (1 - both))
        slope = (
            (pull * (1 - alone)) @ design.alone + (pull * (1 - against)) @ rows + TRUST * (weights - start)
        )
        speed = 0.9 * speed - 1.5 * slope / len(examples)
        weights = np.clip(weights + speed, least, most)
    return weights


def fit(examples):
    ranked = [each for each in examples if each.doubts is not None]
    names = sorted(
        {name for each in ranked for doubts, _ in [(each.doubts, 0), *each.rivals] for name in doubts}
    )
    outcomes = defaultdict(list)
    for each in examples:
        outcomes[each.set] += [(each.true, False)] * (each.doubts is None)
    for fold in range(FOLDS):
        held = [each for each in ranked if each.fold == fold]
        alone, against, _ = Design(held, names).chances(fitted([e for e in ranked if e.fold != fold], names))
        for each, chance in zip(held, np.minimum(alone, against), strict=True):
            outcomes[each.set].append((each.true, chance >= binding.SURE_ENOUGH))
    for name, found in outcomes.items():
        guarded = [(each.true, each.doubts is not None) for each in examples if each.set == name]
        print(f"{name:12} {rates(found)}; by the guards alone {rates(guarded)}")
    weights = iter(fitted(ranked, names).round(2).tolist())
    return {
        part: {name: next(weights) for name in keys}
        for part, keys in (("bias", BIASES), ("alone", names), ("against", names))
    }


def measure(name, rows, judge, show_misses):
    results = [each for row in rows for each in verified(row, judge)]
    for fact, result in results:
        if show_misses and passes(result) != (fact["kind"] == "true"):
            print(json.dumps(fact, ensure_ascii=False), result["flags"], result["reason"])
    print(f"{name:12} {rates([(fact['kind'] == 'true', passes(result)) for fact, result in results])}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("sets", nargs="+")
    parser.add_argument("--misses", action="store_true", help="list them")
    parser.add_argument("--judge", action="store_true", help="add the local judge's opinion")
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--write", action="store_true", help="replace the weights in the package")
    args = parser.parse_args()
    sets = read_sets(args.folder)
    if args.fit:
        weights = fit([each for name in args.sets for each in examples_of(name, sets[name])])
        if args.write:
            path = Path(str(files("trustladder.rules.binding") / "weights.json"))
            path.write_text(json.dumps(weights, indent=1) + "\n")
        return
    judge = open_judge("local") if args.judge else None
    for name in args.sets:
        measure(name, sets[name], judge, args.misses)


if __name__ == "__main__":
    main()
