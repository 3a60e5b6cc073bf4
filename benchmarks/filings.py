"""Verifying a filing's facts, beside PDFium's own extraction of its text.

    python benchmarks/filings.py ../shared/data        exits 1 if a filing costs 4 times as much or more

The filings are the PDFs of the `statements` set. Each run is in a new process that has already verified one
small PDF, so imports are not timed and nothing of the filing is remembered. Times are CPU time.
"""

import argparse
import gzip
import json
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any

import pypdfium2

from trustladder import verify

URL = "https://source.example/page"
FACTS, RUNS, TARGET = 60, 5, 4
Row = dict[str, Any]


def verify_row(row: Row, data: Path) -> None:
    facts = [fact | {"source_url": URL} for fact in row["facts"][:FACTS]]
    sources = [{"url": URL, "file": str(data / row["source"]["file"])}]
    verify(facts, sources, {"official": ["source.example"]}, offline=True)


def seconds(row: Row, warm_up: Row, data: Path) -> tuple[float, float]:
    verify_row(warm_up, data)
    start = process_time()
    for page in pypdfium2.PdfDocument(data / row["source"]["file"]):
        page.get_textpage().get_text_range()
    extracted = process_time()
    verify_row(row, data)
    return extracted - start, process_time() - extracted


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data.resolve()
    with gzip.open(data / "figures.jsonl.gz", "rt", encoding="utf-8") as lines:
        rows = [row for row in map(json.loads, lines) if row["set"] == "statements"]
    pages = {row["id"]: len(pypdfium2.PdfDocument(data / row["source"]["file"])) for row in rows}
    shortest, *filings = sorted(rows, key=lambda row: pages[row["id"]])
    print("| Pages | Facts | PDFium, seconds | Verify, seconds | Ratio |\n|---|---|---|---|---|")
    worst = 0.0
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for row in filings:
            runs = [pool.submit(seconds, row, shortest, data).result() for _ in range(RUNS)]
            theirs, ours = map(median, zip(*runs, strict=True))
            worst = max(worst, ratio := median(b / a for a, b in runs))
            facts = len(row["facts"][:FACTS])
            print(f"| {pages[row['id']]} | {facts} | {theirs:.2f} | {ours:.2f} | {ratio:.1f} |")
    return int(worst >= TARGET)


if __name__ == "__main__":
    sys.exit(main())
