"""How often an audit calls true and wrong sentences SUPPORTED, and how often contradicted.

    python benchmarks/audit.py [--judge local] [--sample N] [-v] FILE...

A FILE is a report of benchmarks/reports/, or a .jsonl.gz whose rows have `claim`, `source_text` and `label`.
A claim counts as SUPPORTED when all its sentences are. The reports are model-written and model-labelled; the
rules were written against all of them but streaming-en and banks-vi.
"""

import argparse
import gzip
import json
import random
import tomllib
from collections import Counter
from pathlib import Path

from trustladder.auditing.audit_report import audit_report
from trustladder.auditing.outcome import Audit, Support
from trustladder.inputs.cited.lines import LineKind
from trustladder.inputs.cited.reading import read_report
from trustladder.inputs.cited.report import Block, CitedReport, CitedSentence, Part
from trustladder.inputs.sources import to_snapshots
from trustladder.judge import open_judge
from trustladder.monitor.coverage import statements_of
from trustladder.rules.policy import Policy
from trustladder.text.clean import clean
from trustladder.text.language import UNKNOWN

URL = "https://source.example/page"


def audited(report, sources, judge):
    run = audit_report(report, to_snapshots(sources), Policy(), offline=True, judge=judge)
    return list(Audit.of(report, run).sentences.values())


def in_a_report(path, judge):
    """Whether each sentence is true, with its audit."""
    case = tomllib.loads(path.read_text(encoding="utf-8"))
    sentences = audited(read_report(case["report"].encode(), path.name), case["sources"], judge)
    for words in case["wrong"]:
        assert sum(words in each.sentence.text for each in sentences) == 1, words
    for each in sentences:
        yield not any(words in each.sentence.text for words in case["wrong"]), [each]


def in_claims(path, judge, half, sample):
    with gzip.open(path) as file:
        rows = list(map(json.loads, file))
    random.Random(1).shuffle(rows)
    for row in rows[half::2][:sample]:
        said = enumerate(statements_of(clean(row["claim"]), UNKNOWN), 1)
        sentences = tuple(
            CitedSentence(each.text, (Part(each.text, (URL,)),), number) for number, each in said
        )
        report = CitedReport((Block(LineKind.PARAGRAPH, sentences),), (URL,))
        yield row["label"] == "supported", audited(report, {URL: row["source_text"]}, judge)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--judge", default="none")
    parser.add_argument("--sample", type=int, help="only so many claims of each set")
    parser.add_argument("--tuning", action="store_true", help="the half that the rules were written against")
    parser.add_argument("-v", action="store_true", help="show the mistakes")
    options = parser.parse_args()
    judge = open_judge(options.judge)
    for path in options.files:
        tally = Counter()
        for true, sentences in (
            in_a_report(path, judge)
            if path.suffix == ".toml"
            else in_claims(path, judge, int(not options.tuning), options.sample)
        ):
            passed = all(each.verdict is Support.SUPPORTED for each in sentences)
            contradicted = any(each.weakest.is_contradicted for each in sentences)
            tally.update(
                {(true, "all"): 1, (true, "SUPPORTED"): passed, (true, "contradicted"): contradicted}
            )
            for each in sentences if options.v and true != passed else ():
                check = each.weakest
                print(f"{true}: {each.sentence.text}\n    {check.quote}\n    {check.reason.say('en')}")
        counts = (
            f"{called} {tally[False, called]} of {tally[False, 'all']} wrong "
            f"and {tally[True, called]} of {tally[True, 'all']} true"
            for called in ("SUPPORTED", "contradicted")
        )
        print(f"{path.name}: {'; '.join(counts)}", flush=True)


if __name__ == "__main__":
    main()
