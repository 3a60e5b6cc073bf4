"""How often an audit with no judge calls a labelled claim SUPPORTED.

    python benchmarks/audit.py CLAIMS.jsonl.gz...

Rows have `claim`, `source_text` and `label`. A claim counts as SUPPORTED when all its sentences are.
"""

import gzip
import json
import random
import sys
from collections import Counter

from trustladder.audit.grounding import audit_report
from trustladder.audit.outcome import Audit, Support
from trustladder.inputs.cited.lines import Kind
from trustladder.inputs.cited.report import Block, CitedReport, Part, Sentence
from trustladder.inputs.sources import to_snapshots
from trustladder.monitor.coverage import statements_of
from trustladder.rules.policy import Policy
from trustladder.text.clean import clean
from trustladder.text.language import UNKNOWN

URL = "https://source.example/page"


def is_supported(claim, source_text):
    said = enumerate(statements_of(clean(claim), UNKNOWN), 1)
    sentences = tuple(Sentence(each.text, (Part(each.text, (URL,)),), number) for number, each in said)
    report = CitedReport((Block(Kind.PARAGRAPH, sentences),), (URL,))
    run = audit_report(report, to_snapshots({URL: source_text}), Policy(), offline=True)
    return set(Audit.of(report, run).counts) == {Support.SUPPORTED}


for path in sys.argv[1:]:
    with gzip.open(path) as file:
        rows = list(map(json.loads, file))
    random.Random(1).shuffle(rows)
    held_out = rows[1::2]  # the rules were written against the other half
    tally = Counter(
        (row["label"] == "supported", is_supported(row["claim"], row["source_text"])) for row in held_out
    )
    for true, name in ((False, "wrong"), (True, "true")):
        passed, total = tally[true, True], tally[true, True] + tally[true, False]
        print(f"{path}: {passed} of {total} {name} claims SUPPORTED ({passed / total:.1%})", flush=True)
