"""How long the review desk and the Report page take in a real browser, on a database of scale_stored.py.

    python benchmarks/scale_pages.py 100k.db        needs the `test` extra, Chromium and Linux

It decides some of the run's items. On a busy machine, go by the server's CPU seconds.
"""

import argparse
import os
import shutil
import statistics
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter

from desk import FIXTURES, decide
from playwright.sync_api import Page, sync_playwright

from trustladder import services
from trustladder.sample import verify_sample
from trustladder.store import Store

TIMES = 5
EVIDENCE = ".report > h3"
IDLE = ".stApp[data-test-script-state=notRunning]"


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def visit(page: Page, url: str, last: str) -> None:
    page.goto(url)
    page.locator(last).first.wait_for(state="attached")
    page.locator(IDLE).wait_for()


def turn_to_last_page(page: Page) -> None:
    """Of the evidence, which is the longest section."""
    number = page.locator("[class*=st-key-page-evidence] input")
    heading = page.locator(EVIDENCE).first
    before = heading.inner_text()
    number.fill(number.get_attribute("max") or "")
    number.press("Enter")
    heading.filter(has_not_text=before).wait_for()
    page.locator(IDLE).wait_for()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("db", type=Path)
    db = parser.parse_args().db.resolve(strict=True)
    with Store(db) as store:  # a small run, by which the server loads its code before anything is timed
        runs = {info.label: info for info in services.list_runs(store)}
        small = (
            runs["warm-up"].id
            if "warm-up" in runs
            else services.save_run(store, verify_sample(), label="warm-up")
        )
    large = runs["benchmark"]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = FIXTURES["Dashboard"](Path(folder))
        server.db = str(db)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FIXTURES["QUIET"])
        desk, report = browser.new_page(), browser.new_page()
        for page in (desk, report):
            page.set_default_timeout(300_000)

        def open_desk(run: int = large.id) -> None:
            visit(desk, f"{server.url}/review?lang=en&run={run}", "[class*=st-key-reject] button")

        def open_report(run: int = large.id) -> None:
            visit(report, f"{server.url}/report?lang=en&run={run}", EVIDENCE)

        def measure(name: str, step: Callable[[], object], times: int = TIMES) -> None:
            walls, cpus = [], []
            for _ in range(times):
                desk.wait_for_function("window.deskReady?.()")  # it ignores a press that comes too soon
                wall, cpu = perf_counter(), cpu_seconds(server.process.pid)
                step()
                walls.append(perf_counter() - wall)
                cpus.append(cpu_seconds(server.process.pid) - cpu)
            print(f"| {name} | {statistics.median(walls):.2f} | {statistics.median(cpus):.2f} |", flush=True)

        server.start()
        try:
            open_desk(small)
            open_report(small)
            print(f"| {large.facts:,} facts | Seconds | Server's CPU seconds |\n|---|---|---|")
            measure("Desk, first visit", open_desk, times=1)
            measure("Desk, a decision and the next item", partial(decide, desk))
            measure("Report, first visit", open_report, times=1)
            measure("Report, again", open_report)
            measure("Report, last page of the evidence", partial(turn_to_last_page, report), times=1)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
