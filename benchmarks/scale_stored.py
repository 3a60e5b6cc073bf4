"""Time, peak memory and database size for verifying and storing a run.

    python benchmarks/scale_stored.py QUOTES.jsonl.gz 100000 100k.db

The work is the mixed workload of workload.py on its shortest pages, about 4,000 characters for 20 facts.
The peak includes Python, the facts and the sources' text. The database is left for desk.py.
"""

import argparse
from pathlib import Path
from time import perf_counter

from scale import peak_mb
from workload import FACTS_A_PAGE, facts_and_sources, mixed_pages, read_quotes

from trustladder import services, verify
from trustladder.store import Store


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path, help="the quotes; see workload.py")
    parser.add_argument("facts", type=int)
    parser.add_argument("db", type=Path, help="a new SQLite file")
    options = parser.parse_args()
    if options.db.exists():
        parser.error(f"{options.db} exists")
    count = options.facts // FACTS_A_PAGE
    facts, sources = facts_and_sources(mixed_pages(read_quotes(options.file), count, length=0))
    verify(facts[:1], {facts[0]["source_url"]: sources[facts[0]["source_url"]]}, offline=True)  # warm-up
    print(f"{len(facts):,} facts on {len(sources):,} pages: {peak_mb():,.0f} MB", flush=True)
    with Store(options.db) as store:
        start = perf_counter()
        run = verify(facts, sources, offline=True)
        print(f"verify: {perf_counter() - start:,.1f} seconds, peak {peak_mb():,.0f} MB", flush=True)
        start = perf_counter()
        services.save_run(store, run, label="benchmark", offline=True)
        print(f"save: {perf_counter() - start:,.1f} seconds, peak {peak_mb():,.0f} MB")
    print(f"database: {options.db.stat().st_size / 1e6:,.0f} MB")


if __name__ == "__main__":
    main()
