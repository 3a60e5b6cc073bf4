"""Fit the claim model of `trustladder score`, and measure it by cross-validation.

    python benchmarks/claims.py FOLDER [--opinions FILE] [--write]

FOLDER holds claims-*.jsonl.gz, with rows of `claim`, `source_text` and `label`. No source is in both the
rows that are fitted and the rows that are measured. `--opinions` also fits the local judge's part, on the
claims whose opinions that file holds; `--ask N` first adds those of N claims from each set.
"""

import argparse
import gzip
import json
import random
import time
import zlib
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import numpy as np

from trustladder.judge import open_judge
from trustladder.judge.interface import JudgeQuestion, Opinion, ask_all
from trustladder.monitor.claims import (
    SUPPORTED_BELOW,
    ClaimScore,
    length_signs,
    log_odds_against,
    score_claims,
)
from trustladder.monitor.evaluation import Evaluation

FOLDS = 5
RIDGE = 1.0


@dataclass(frozen=True)
class Claim:
    set: str
    wrong: bool
    fold: int
    score: ClaimScore


class Design:
    """A row of numbers for each sentence. A claim's odds are the sum of its sentences' odds."""

    def __init__(self, claims, rows, offsets=0.0):
        self.names = list(rows[0])
        self.rows = np.array([list(row.values()) for row in rows], dtype=float)
        self.starts = np.cumsum([0] + [len(claim.score.sentences) for claim in claims[:-1]])
        self.offsets = offsets
        self.wrong = np.array([claim.wrong for claim in claims])
        self.folds = np.array([claim.fold for claim in claims])
        self.importance = importance(claims)

    def log_odds(self, weights):
        """Of each claim, and their slopes."""
        odds = np.exp(self.rows @ weights)
        total = np.add.reduceat(odds, self.starts)
        slopes = np.add.reduceat(self.rows * odds[:, None], self.starts) / total[:, None]
        return np.log(total) + self.offsets, slopes

    def fit(self, without_fold=None):
        """Logistic regression by Fisher scoring."""
        counted = self.importance * (self.folds != without_fold)
        weights = np.zeros(len(self.names))
        for _ in range(20):
            log_odds, slopes = self.log_odds(weights)
            chance = 1 / (1 + np.exp(-log_odds))
            curvature = (slopes.T * counted * chance * (1 - chance)) @ slopes + RIDGE * np.eye(len(weights))
            weights -= np.linalg.solve(
                curvature, slopes.T @ (counted * (chance - self.wrong)) + RIDGE * weights
            )
        return dict(zip(self.names, weights.tolist(), strict=True))

    def predict(self, weights):
        return self.log_odds(np.array(list(weights.values())))[0]


def importance(claims):
    """Even odds within each set, so that guessing a claim's set earns nothing. A small set counts less."""
    sets, wrong = np.array([claim.set for claim in claims]), np.array([claim.wrong for claim in claims])
    weights = np.zeros(len(claims))
    for name in set(sets):
        for group in ((sets == name) & wrong, (sets == name) & ~wrong):
            weights[group] = (sets == name).sum() ** 0.25 / group.sum()
    return weights / weights.mean()


def by_words(claims):
    rows = [
        {"bias": 1, **sentence.signs, **length_signs(len(claim.score.sentences))}
        for claim in claims
        for sentence in claim.score.sentences
    ]
    return Design(claims, rows)


def by_judge(claims, weights, opinions):
    """On top of the words' model, whose `weights` stay as they are."""

    def weigh(signs):
        return sum(weights[name] * sign for name, sign in signs.items())

    rows = [
        {
            "bias": 1,
            "words": weigh({"bias": 1, **each.signs}),
            "judge": log_odds_against(opinions[each.question]),
        }
        for claim in claims
        for each in claim.score.sentences
    ]
    return Design(claims, rows, np.array([weigh(length_signs(len(each.score.sentences))) for each in claims]))


def held_out(design_for_fold):
    """Each claim's log odds by a model that never saw its source."""
    designs = list(map(design_for_fold, range(FOLDS)))
    return sum(each.predict(each.fit(fold)) * (each.folds == fold) for fold, each in enumerate(designs))


def show(title, claims, log_odds):
    print(title)
    for name in sorted({claim.set for claim in claims}):
        own = np.array([claim.set == name for claim in claims])
        wrong = np.array([claim.wrong for claim in claims])[own]
        as_scored, at_own_rate = (
            Evaluation(100 / (1 + np.exp(-log_odds[own] - shift)), wrong)
            for shift in (0, np.log(wrong.sum() / (~wrong).sum()))
        )
        print(
            f"  {name:12} {own.sum():5} claims  AUROC {as_scored.auroc():.3f}"
            f"  balanced accuracy {as_scored.balanced_accuracy(SUPPORTED_BELOW):.1%}"
            f"  calibration error {as_scored.calibration_error():.3f}"
            f" ({at_own_rate.calibration_error():.3f} at its base rate of {wrong.mean():.0%})"
        )


def read_rows(path):
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return list(map(json.loads, file))


def fold_of(source_text):
    return zlib.crc32(source_text.encode()) % FOLDS


def read_claims(path):
    name, rows = path.name.split(".")[0].removeprefix("claims-"), read_rows(path)
    start = time.process_time()
    scores = score_claims([(row["claim"], row["source_text"]) for row in rows])
    print(f"{name}: {(time.process_time() - start) / len(rows):.4f} seconds a claim")
    return [
        Claim(name, row["label"] != "supported", fold_of(row["source_text"]), score)
        for row, score in zip(rows, scores, strict=True)
    ]


def kept_opinions(path, questions):
    """What the file holds, after asking the local judge those of `questions` that it lacks."""
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines() if path.exists() else [])
    opinions = {JudgeQuestion(claim, tuple(passages)): Opinion(*rest) for claim, passages, *rest in rows}
    missing = [question for question in dict.fromkeys(questions) if question not in opinions]
    for start in range(0, len(missing), 64):
        answers = ask_all(open_judge("local"), missing[start : start + 64])
        with path.open("a", encoding="utf-8") as file:
            for question, answer in answers.items():
                if isinstance(answer, Opinion):
                    opinions[question] = answer
                    row = [question.claim, question.passages, answer.support, answer.supported]
                    print(json.dumps(row), file=file)
    return opinions


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--opinions", type=Path)
    parser.add_argument("--ask", type=int, default=0, metavar="N")
    parser.add_argument("--write", action="store_true", help="replace the weights in the package")
    args = parser.parse_args()
    sets = list(map(read_claims, sorted(args.folder.glob("claims-*.jsonl.gz"))))
    claims = [claim for each in sets for claim in each]
    words = by_words(claims)
    show("Words and figures", claims, held_out(lambda fold: words))
    weights = words.fit()
    fitted = {
        "sentence": {name: weight for name, weight in weights.items() if name not in length_signs(1)},
        "length": {name: weights[name] for name in length_signs(1)},
    }
    if args.opinions:
        asked = [claim for each in sets for claim in random.Random(0).sample(each, min(args.ask, len(each)))]
        opinions = kept_opinions(args.opinions, [s.question for each in asked for s in each.score.sentences])
        judged = [each for each in claims if all(s.question in opinions for s in each.score.sentences)]
        show("With the judge", judged, held_out(lambda fold: by_judge(judged, words.fit(fold), opinions)))
        fitted["judged"] = by_judge(judged, weights, opinions).fit()
    fitted = {part: {name: round(weight, 3) for name, weight in own.items()} for part, own in fitted.items()}
    print(json.dumps(fitted, indent=2))
    if args.write:
        path = Path(str(files("trustladder.monitor") / "claim_weights.json"))
        path.write_text(json.dumps(json.loads(path.read_text()) | fitted, indent=2) + "\n")


if __name__ == "__main__":
    main()
