"""Measure what `corroborate` adds from a stored page with no model, and how fast.

    python benchmarks/second_sources.py FOLDER [--held] [--misses]

FOLDER holds figures.jsonl.gz, its documents and quotes-vi.jsonl.gz. Each true fact becomes a finding that
cites another site. Its real page is then the stored one: as it is, and with the true figures struck out,
when whatever else is added is wrong. `--held` measures the third of the sources that is set aside.
"""

import argparse
import re
import time
from collections import Counter
from dataclasses import replace
from datetime import date
from pathlib import Path

from labelled_figures import read_sets

from trustladder import pipeline
from trustladder.corroborate.second_sources import Inquiry
from trustladder.inputs.facts import to_facts
from trustladder.inputs.policy import to_policy
from trustladder.inputs.sources import to_snapshots
from trustladder.rules.check import stated_figures
from trustladder.rules.finding import CheckedFact
from trustladder.rules.verdict import Status, Verdict
from trustladder.text.figures import Quantity, agree

FIRST, STORED = "https://first.example/page", "https://stored.example/page"
OWNER = "Acme"  # of the filings whose facts name no company
AS_OF = date(2026, 6, 30)
SETS = ("pricing", "statements", "news", "kpi-edgar", "tat-qa")


def findings_of(rows):
    """The true facts that hold one amount, verified by a page that is not the one measured."""
    labels = ("entity", "field", "period", "scope", "value", "quote")
    true = [
        {key: fact.get(key) for key in labels}
        for row in rows
        for fact in row["facts"]
        if fact["kind"] == "true"
    ]
    for fact in to_facts([each | {"entity": each["entity"] or OWNER, "source_url": FIRST} for each in true]):
        figures = stated_figures(fact)
        if fact.field and len(figures) == 1 and isinstance(figures[0], Quantity):
            yield CheckedFact(replace(fact, quote=""), Verdict(Status.OK, (), figures=figures))


def policy_of(checked, name):
    """A page that is nearly all about one company is that company's own, unless it is news."""
    [(entity, count)] = Counter(each.fact.entity for each in checked).most_common(1)
    is_its_own = name != "news" and count >= 0.8 * len(checked)
    return to_policy({"entities": {entity: {"official": ["stored.example"]}}} if is_its_own else {})


def inquire(checked, pages, policy):
    snapshots = to_snapshots({FIRST: "Elsewhere."}) | pages
    inquiry = Inquiry(pipeline.grade_run(checked, snapshots, policy, AS_OF), None, None)
    inquiry.read_stored()
    return inquiry.needs


def struck_out(page, checked):
    digits = "|".join(re.escape(each.verdict.figures[0].written or "free") for each in checked)
    return replace(page, text=re.sub(rf"(?<![\d.,])({digits})(?![.,]?\d)", "…", page.text))


def measure(name, rows, show_misses):
    counts = {"whole": Counter(), "struck": Counter()}
    for row in rows:
        if not (checked := list(findings_of([row]))):
            continue
        [(key, page)] = to_snapshots([row["source"] | {"url": STORED}]).items()
        for kind, stored in (("whole", page), ("struck", struck_out(page, checked))):
            for need in inquire(checked, {key: stored}, policy_of(checked, name)):
                outcome = outcome_of(need)
                counts[kind][outcome] += 1
                if show_misses and outcome == "wrong":
                    added = need.added[0].fact
                    print(
                        f"  {kind}: {need.subject} = {need.finding.value}, not {added.value}: {added.quote}"
                    )
    whole, struck = counts.values()
    print(
        f"{name:11} {whole.total():4} findings: right {whole['right']}, wrong {whole['wrong']},"
        f" nothing {whole['nothing']}; struck out: wrong {struck['wrong']}"
    )


def outcome_of(need):
    if not need.added:
        return "nothing"
    true = [each.verdict.figures[0] for each in need.finding.facts]
    is_right = all(any(agree(one, each.verdict.figures[0]) for one in true) for each in need.added)
    return "right" if is_right else "wrong"


def speed(rows):
    """Forty findings over all ten pricing pages."""
    checked = list(findings_of(rows))[::2][:40]
    pages = to_snapshots([row["source"] | {"url": f"https://site{n}.example/"} for n, row in enumerate(rows)])
    start = time.process_time()
    added = sum(len(need.added) for need in inquire(checked, pages, to_policy(None)))
    print(
        f"{len(checked)} findings, {len(pages)} pages: {added} added in {time.process_time() - start:.1f} s"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--held", action="store_true")
    parser.add_argument("--misses", action="store_true", help="list the wrong additions")
    args = parser.parse_args()
    sets = read_sets(args.folder)
    sets["statements-held"] = [sets["statements"].pop(1)]
    if args.held:
        speed(sets["pricing"] + sets["pricing-held"])
    for name in SETS:
        measure(name, sets[f"{name}-held" if args.held else name], args.misses)


if __name__ == "__main__":
    main()
