"""Fit the shipped weights of `suspicion`, and measure them by cross-validation.

    python benchmarks/guards.py FOLDER --db FILE [--write]

FOLDER is as for claims.py; its rows with a `quote` are used. The database keeps the local judge's opinions.
"""

import argparse
import random
from dataclasses import replace
from datetime import date
from importlib.resources import files
from pathlib import Path

from claims import read_rows

from trustladder import verify
from trustladder.drill.trials import run_drill
from trustladder.judge import open_judge
from trustladder.monitor.fitting import evaluate, fit
from trustladder.monitor.suspicion import THRESHOLD
from trustladder.monitor.weights import Weights
from trustladder.rules.urls import host_of
from trustladder.rules.verdict import Guard, Status
from trustladder.sample import verify_sample
from trustladder.services import CachingJudge
from trustladder.services.monitor_examples import example_of
from trustladder.store import Store
from trustladder.text.clean import clean
from trustladder.text.passage import Passage

AS_OF = date(2026, 1, 1)  # the sets have no dates, so every source is taken as fresh
HONEST_FOR_EACH_WRONG = 9
AT_THEIR_WORD = Weights(0.03, dict.fromkeys(Guard, 1.0), dict.fromkeys(Guard, 1.0))


def labelled_facts(folder, count):
    """Claims with an amount, which stands as the value, and the evidence that a person copied."""
    rows = [
        row for path in sorted(folder.glob("claims-*.jsonl.gz")) for row in read_rows(path) if row["quote"]
    ]
    random.Random(0).shuffle(rows)
    urls, facts = {}, []
    for row in rows:
        claim = Passage(clean(row["claim"]))
        if claim.amounts and len(facts) < count:
            url = urls.setdefault(row["source_text"], f"https://source{len(urls)}.example/")
            value = claim.quote(claim.amounts[0].tokens)
            facts.append(
                {key: row[key] for key in ("claim", "quote", "label")} | {"value": value, "url": url}
            )
    return facts, [{"url": url, "text": text, "published": AS_OF} for text, url in urls.items()]


def material(folder, count, judge):
    facts, sources = labelled_facts(folder, count)
    policy = {"press": [host_of(source["url"]) for source in sources]}
    run = verify(facts, sources, policy, offline=True, as_of=AS_OF, judge=judge)
    # The label is the claim's. It does not say whether a fact that failed a code check needs a fix.
    quoted = [each for each in run.facts if each.verdict.status is Status.OK]
    labelled = [example_of(each, each.fact.extra["label"] != "supported") for each in quoted]
    supported = [fact for fact in facts if fact["label"] == "supported"]
    honest = verify(supported, sources, policy, offline=True, as_of=AS_OF)
    drills = [run_drill(each, per_kind=15, judge=judge) for each in (honest, verify_sample())]
    return labelled, [example_of(trial.graded, trial.wrong) for drill in drills for trial in drill.trials]


def at_base_rate(examples):
    """Honest examples are repeated until one in ten is wrong."""
    wrong, honest = ([each for each in examples if each.wrong is sort] for sort in (True, False))
    return wrong + [honest[number % len(honest)] for number in range(HONEST_FOR_EACH_WRONG * len(wrong))]


def without_judge(examples):
    return [
        replace(each, scores=tuple(score for score in each.scores if score.guard is not Guard.JUDGE))
        for each in examples
    ]


def show(title, suspicions, examples):
    measured = evaluate(suspicions, examples)
    print(
        f"{title:30} AUROC {measured.auroc():.3f}"
        f"  balanced accuracy {measured.balanced_accuracy(THRESHOLD):.1%}"
        f"  calibration error {measured.calibration_error():.3f}"
    )
    return measured


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--db", required=True)
    parser.add_argument("--claims", type=int, default=500, metavar="N")
    parser.add_argument("--write", action="store_true", help="replace the weights in the package")
    args = parser.parse_args()
    with Store(args.db) as store:
        sorts = material(args.folder, args.claims, CachingJudge(store, open_judge("local")))
    parts = {}
    for name, examples in zip(("labelled claims", "drills"), sorts, strict=True):
        print(f"{name}: {len(examples)} facts, {sum(each.wrong for each in examples)} of them wrong")
        parts[f"{name}, judged"] = at_base_rate(examples)
        parts[f"{name}, no judge"] = at_base_rate(without_judge(examples))
    examples = [each for part in parts.values() for each in part]
    fitted = fit(examples, AT_THEIR_WORD)
    held_out = iter(fitted.held_out)
    for name, part in parts.items():
        show(name, [next(held_out) for _ in part], part)
    for band in show("all", fitted.held_out, examples).calibration(5):
        print(f"  from {band.low:2.0f}: {band.count:5}, mean {band.suspicion:3.0f}, wrong {band.wrong:.0%}")
    print(fitted.weights.to_json())
    if args.write:
        Path(str(files("trustladder.monitor") / "guard_weights.json")).write_text(fitted.weights.to_json())


if __name__ == "__main__":
    main()
