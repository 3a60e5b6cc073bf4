"""Time and peak memory for 100,000 facts over 5,000 sources, beside a tenth of the work.

    python benchmarks/scale.py QUOTES.jsonl.gz        exits 1 if the peak is 1 GB or more

The work is the mixed workload of workload.py. Each size runs in a new process, whose peak resident memory
includes Python, the facts, the sources' text and its workers. The time is that of `verify` alone.
"""

import argparse
import json
import multiprocessing
import os
import random
import resource
import subprocess
import sys
from pathlib import Path
from time import perf_counter, process_time

from workload import FACTS_A_PAGE, facts_and_sources, mixed_pages, read_quotes

from trustladder import verify

TARGET_MB = 1000


def peak_mb() -> float:
    bytes_a_unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * bytes_a_unit / 1e6


def workers_mb() -> float:
    """What the workers hold apart from this process. Only Linux tells."""
    files = (Path(f"/proc/{each.pid}/smaps_rollup") for each in multiprocessing.active_children())
    lines = (line.split() for file in files if file.exists() for line in file.read_text().splitlines())
    return sum(int(words[1]) for words in lines if words[0].startswith("Private_")) * 1024 / 1e6


def measure(file: Path, size: int) -> dict[str, float]:
    facts, sources = facts_and_sources(mixed_pages(read_quotes(file), size))
    verify(facts[:1], {facts[0]["source_url"]: sources[facts[0]["source_url"]]}, offline=True)  # warm-up
    together = []

    def note_memory(_: str, done: int, total: int) -> None:
        if done % (total // 20) < FACTS_A_PAGE:
            together.append(peak_mb() + workers_mb())

    start = perf_counter()
    verify(facts, sources, offline=True, progress=note_memory)
    return {"facts": len(facts), "seconds": perf_counter() - start, "peak": max(peak_mb(), *together)}


def measure_apart(file: Path, size: int, cores: int) -> dict[str, float]:
    """Prints one row."""
    command = [sys.executable, __file__, str(file), "--sources", str(size), "--one"]
    row = json.loads(subprocess.check_output(command, env=os.environ | {"TRUSTLADDER_MAX_CORES": str(cores)}))
    print(
        f"| {row['facts']:,} | {size:,} | {cores} | {row['seconds']:.1f} | {row['peak']:,.0f} |", flush=True
    )
    return row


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
    parser.add_argument("--one", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.one:
        print(json.dumps(measure(options.file, options.sources)))
        return 0
    print("| Facts | Sources | Cores | Seconds | MB at the peak |\n|---|---|---|---|---|", flush=True)
    cores, tenth = os.cpu_count() or 1, options.sources // 10
    sizes = ((tenth, 1), (tenth, cores), (options.sources, cores))
    alone, small, large = (measure_apart(options.file, *each) for each in sizes)
    peak = large["peak"]
    print(f"\n{cores} cores take {small['seconds'] / alone['seconds']:.2f} of the time of one.")
    print(f"Ten times the work takes {large['seconds'] / small['seconds']:.1f} times as long.")
    os.environ["TRUSTLADDER_MAX_CORES"] = "1"
    print(f"Peak: {peak:,.0f} MB (target: under {TARGET_MB:,}).")
    print_growth_of_one_finding()
    return int(peak >= TARGET_MB)


if __name__ == "__main__":
    sys.exit(main())
