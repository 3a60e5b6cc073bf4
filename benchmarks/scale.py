"""Time and peak memory for 100,000 facts over 5,000 sources, beside a tenth of the work.

    python benchmarks/scale.py QUOTES.jsonl.gz        exits 1 if the peak is 1 GB or more

The work is the mixed workload of workload.py. Each size runs in a new process, whose peak resident memory
includes Python, the facts and the sources' text. The time is the CPU time of `verify` alone.
"""

import argparse
import multiprocessing
import random
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from time import process_time

from workload import facts_and_sources, mixed_pages, read_quotes

from trustladder import verify

TARGET_MB = 1000


def peak_mb() -> float:
    bytes_a_unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_a_unit / 1e6


def measure(file: Path, size: int) -> tuple[float, float]:
    """Prints one row, and returns its seconds and peak."""
    facts, sources = facts_and_sources(mixed_pages(read_quotes(file), size))
    verify(facts[:1], {facts[0]["source_url"]: sources[facts[0]["source_url"]]}, offline=True)  # warm-up
    before, start = peak_mb(), process_time()
    run = verify(facts, sources, offline=True)
    seconds, peak = process_time() - start, peak_mb()
    ok = sum(fact["status"] == "OK" for fact in run.to_dict()["facts"]) / len(facts)
    print(
        f"| {len(facts):,} | {len(sources):,} | {ok:.0%} | {seconds:.1f} | {len(facts) / seconds:,.0f} "
        f"| {before:,.0f} | {peak:,.0f} |",
        flush=True,
    )
    return seconds, peak


def one_finding(values: int, sources: int) -> float:
    """CPU seconds to verify one finding: rounded values on one site, or one value on many."""
    rng, facts, texts = random.Random(1), [], {}
    for number in range(max(values, sources)):
        value = f"{1000 + number % values} million USD"
        quote, url = f"Acme revenue was {value}.", f"https://site{number % sources}.example/{number}"
        words = ("".join(rng.choices("bcdfghklmnpqrstvx", k=6)) for _ in range(600 if sources > 1 else 0))
        texts[url] = f"{quote}\n\n{' '.join(words)}"
        facts.append(
            {"value": value, "source_url": url, "quote": quote, "entity": "Acme", "field": "revenue"}
        )
    start = process_time()
    verify(facts, texts, offline=True)
    return process_time() - start


def print_growth_of_one_finding() -> None:
    one_finding(2, 2)  # warm-up
    for name, small, large in (
        ("2,000 rounded values", (200, 1), (2000, 1)),
        ("240 sources", (1, 24), (1, 240)),
    ):
        tenth = one_finding(*small)
        print(f"One finding with {name} takes {one_finding(*large) / tenth:.1f} times as long as a tenth.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path, help="the quotes; see workload.py")
    parser.add_argument("--sources", type=int, default=5000, help="of the larger run (default: %(default)s)")
    options = parser.parse_args()
    print("| Facts | Sources | OK | CPU seconds | Facts a second | MB before | MB at the peak |")
    print("|---|---|---|---|---|---|---|", flush=True)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        small, _ = pool.submit(measure, options.file, options.sources // 10).result()
        large, peak = pool.submit(measure, options.file, options.sources).result()
    print(f"\nTen times the work takes {large / small:.1f} times as long.")
    print(f"Peak: {peak:,.0f} MB (target: under {TARGET_MB:,}).")
    print_growth_of_one_finding()
    return int(peak >= TARGET_MB)


if __name__ == "__main__":
    sys.exit(main())
