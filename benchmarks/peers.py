"""Accuracy and speed beside the plain rule, LangExtract, instructor and proof-citations, in one run.

    python -m venv ../peers && ../peers/bin/pip install . -r benchmarks/requirements.txt
    ../peers/bin/python benchmarks/peers.py ../shared/data

No model is called and nothing is fetched. Each matcher's docstring says what is called and what counts as
accepted; workload.py describes the quotes. Times are CPU time on one core, after a warm-up.

A peer gets --seconds for each table and is measured on the quotes it finished, a random sample whose size is
shown. The call in which it is stopped is not counted against it. The peers only look for the quote, while
Trust Ladder also checks the value and the subject, cross-checks and grades.
"""

import argparse
import os
import random
import re
import signal
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path
from time import process_time

from instructor import CitationMixin
from labelled_figures import URL, passes, read_sets, verified
from langextract.data import Extraction
from langextract.resolver import Resolver
from proof_citations import verify_citation
from workload import MIX, Page, Row, accuracy_trials, facts_and_sources, mixed_pages, read_quotes

from trustladder import Status, verify
from trustladder.inputs.sources import to_snapshots

# Says of each quote, in order, whether it is accepted.
Matcher = Callable[[list[Page]], Iterator[bool]]
FIGURE_SETS = ("kpi-edgar", "tat-qa", "news", "statements", "pricing")
MARKS = re.compile("[\u0300-\u036f]")


def trust_ladder(pages: list[Page]) -> Iterator[bool]:
    """One `verify` of all the pages. Accepted: the quote was found, whatever is said of the value."""
    for fact in verify(*facts_and_sources(pages), offline=True).to_dict()["facts"]:
        yield fact["status"] in (Status.OK, Status.VALUE_NOT_IN_QUOTE)


def fold(text: str) -> str:
    return MARKS.sub("", unicodedata.normalize("NFD", text.lower())).replace("đ", "d")


def plain_rule(pages: list[Page]) -> Iterator[bool]:
    """Strip diacritics, lower the case and look for a substring, one fact at a time."""
    return (fold(quote) in fold(text) for text, quotes in pages for quote in quotes)


def plain_rule_folding_once(pages: list[Page]) -> Iterator[bool]:
    """The same, with each page folded once for all its quotes: about the least work that a check can do."""
    for text, quotes in pages:
        folded = fold(text)
        yield from [fold(quote) in folded for quote in quotes]


def langextract(pages: list[Page], **settings: bool) -> Iterator[bool]:
    """`Resolver().align`, as `extract` calls it, once a page. Accepted: it has an `alignment_status`.

    `extract` would align against the 1,000-character chunk that its model had just read. A checker is not
    told where a quote came from, so here the chunk is the page.
    """
    for text, quotes in pages:
        extractions = [Extraction("quote", quote) for quote in quotes]
        aligned = list(Resolver().align(extractions, text, token_offset=0, **settings))
        yield from [extraction.alignment_status is not None for extraction in aligned]


def instructor(pages: list[Page]) -> Iterator[bool]:
    """`CitationMixin`'s validator, which allows five edits. Accepted: the quote stays in the list."""
    for text, quotes in pages:
        for quote in quotes:
            cited = CitationMixin.model_validate({"substring_quotes": [quote]}, context={"context": text})
            yield bool(cited.substring_quotes)


def proof_citations(pages: list[Page]) -> Iterator[bool]:
    """`verify_citation` on a snapshot. Accepted: `verified`, and not `partial`, which asks for a person."""
    offline = {"prefer_snapshot": True, "skip_live_fetch": True, "oa_lookup": False}
    for text, quotes in pages:
        for quote in quotes:
            result = verify_citation("https://paper.example/article", quote, "1", snapshot=text, **offline)
            yield result["status"] == "verified"


IN_FULL: dict[str, Matcher] = {
    "trustladder": trust_ladder,
    "plain rule": plain_rule,
    "plain rule, folding once": plain_rule_folding_once,
}
PEERS: dict[str, Matcher] = {
    "langextract": langextract,
    "langextract, exact only": partial(langextract, enable_fuzzy_alignment=False, accept_match_lesser=False),
    "instructor": instructor,
    "proof-citations": proof_citations,
}


class OutOfTime(BaseException):
    """Not an Exception, which a peer might catch."""


def stop(*_: object) -> None:
    raise OutOfTime


def measure(
    pages: list[Page], seconds: float, matchers: dict[str, Matcher] = IN_FULL | PEERS
) -> Iterator[tuple[str, list[bool], float]]:
    """Each matcher's name, its answers, and the CPU time up to the last of them."""
    signal.signal(signal.SIGPROF, stop)
    for name, matcher in matchers.items():
        list(matcher([Page("Phí rút là 2.000đ.", ["Phí rút là 2.000đ.", "Phí rút là 7.000đ."])]))
        answers = []
        start = end = process_time()
        with suppress(OutOfTime):
            signal.setitimer(signal.ITIMER_PROF, seconds if name in PEERS else 0)
            for answer in matcher(pages):
                answers.append(answer)
                end = process_time()
            signal.setitimer(signal.ITIMER_PROF, 0)
        yield name, answers, end - start


def accuracy(rows: list[Row], limit: int | None, seconds: float) -> None:
    trials = accuracy_trials(rows)[:limit]

    def accepted(answers: list[bool], honest: bool) -> str:
        mine = [answer for answer, (_, truth) in zip(answers, trials, strict=False) if truth == honest]
        return f"{sum(mine):,} of {len(mine):,} ({sum(mine) / len(mine):.1%})" if mine else "none tried"

    print("\n| Matcher | Honest accepted | Altered accepted | trustladder on the same: honest | altered |")
    print("|---|---|---|---|---|")
    results = {name: answers for name, answers, _ in measure([page for page, _ in trials], seconds)}
    for name, answers in results.items():
        ours = results["trustladder"][: len(answers)]
        cells = (accepted(each, honest) for each in (answers, ours) for honest in (True, False))
        print(f"| {name} | {' | '.join(cells)} |")


def figures(folder: Path, seconds: float) -> None:
    """The facts of `check.py figures`. A peer is given the text that Trust Ladder read from the document."""
    sets, trials = read_sets(folder), []
    for row in (row for name in sets if name.removesuffix("-held") in FIGURE_SETS for row in sets[name]):
        [snapshot] = to_snapshots([row["source"] | {"url": URL}]).values()
        for fact, result in verified(row):
            trials.append((Page(snapshot.text, [fact["quote"]]), fact["kind"] == "true", passes(result)))
    random.Random(0).shuffle(trials)

    def passed(answers: list[bool], true: bool) -> str:
        mine = [answer for answer, trial in zip(answers, trials, strict=False) if trial[1] == true]
        return f"{sum(mine):,} of {len(mine):,} ({sum(mine) / len(mine):.0%})" if mine else "none tried"

    print("\n| Matcher | True figures passed | Wrong figures passed |\n|---|---|---|")
    others = {"plain rule": plain_rule} | PEERS
    results = {name: answers for name, answers, _ in measure([each[0] for each in trials], seconds, others)}
    for name, answers in ({"trustladder": [each[2] for each in trials]} | results).items():
        print(f"| {name} | {passed(answers, True)} | {passed(answers, False)} |")


def speed(rows: list[Row], pages: int, seconds: float) -> None:
    mix = ", ".join(f"{count} {kind}" for kind, count in MIX.items())
    print(f"\n{pages} pages; the quotes of each: {mix}.")
    print("\n| Matcher | Facts timed | CPU seconds | Facts a second | trustladder's speed over its |")
    print("|---|---|---|---|---|")
    rates = {}
    for name, answers, spent in measure(mixed_pages(rows, pages), seconds):
        if not answers:
            print(f"| {name} | none finished | {seconds:g} | | |")
            continue
        rates[name] = len(answers) / spent
        ratio = rates["trustladder"] / rates[name]
        print(f"| {name} | {len(answers):,} | {spent:.2f} | {rates[name]:,.1f} | {ratio:,.2f}x |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder with quotes-vi.jsonl.gz and figures.jsonl.gz")
    parser.add_argument("--quotes", type=int, help="quotes tried for accuracy (default: all)")
    parser.add_argument("--pages", type=int, default=100, help="pages timed (default: %(default)s)")
    parser.add_argument("--seconds", type=float, default=10, help="a peer's time (default: %(default)s)")
    options = parser.parse_args()
    packages = ("trustladder", "langextract", "instructor", "proof-citations")
    print(", ".join(f"{package} {version(package)}" for package in packages))
    os.environ["TRUSTLADDER_MAX_CORES"] = "1"
    rows = read_quotes(options.data / "quotes-vi.jsonl.gz")
    accuracy(rows, options.quotes, options.seconds)
    figures(options.data, options.seconds)
    speed(rows, options.pages, options.seconds)


if __name__ == "__main__":
    main()
