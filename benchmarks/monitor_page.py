"""The researcher's page in a real browser, with 1,000 matches and with 100,000.

python benchmarks/monitor_page.py     needs the `test` extra and Chromium; exits 1 if a ratio is over 2
"""

import shutil
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from desk import FIXTURES, price_lists
from playwright.sync_api import FilePayload, Page, sync_playwright

from trustladder import services
from trustladder.store import Store

SIZES = (1_000, 100_000)  # both fill the chart with as many points as it shows
ROUNDS = 5
TARGET = 2
# Each with its last chart.
TABS = {
    "Guards and layers": "per_guard",
    "Against labels": "false_alarms",
    "Agents": "over_runs",
    "Matches": "shares",
}


def drawn(page: Page, chart: str) -> None:
    page.locator(f".st-key-chart-{chart} .main-svg").first.wait_for()
    page.locator(".stApp[data-test-script-state=notRunning]").wait_for()


def prepare(page: Page, url: str, size: int) -> None:
    """What is done once: a first visit, a drill, and a file with a label for every match."""
    clock = [time.perf_counter()]

    def took(step: str, chart: str) -> None:
        drawn(page, chart)
        clock.append(time.perf_counter())
        print(f"{size:>7,} matches, {step}: {clock[-1] - clock[-2]:.1f} s")

    page.goto(f"{url}/monitor?lang=en")
    took("first visit to a cold server", "shares")
    page.get_by_role("tab", name="Against labels").click()
    page.get_by_role("button", name="Run a drill").click()
    took("a drill", "false_alarms")
    page.get_by_text("A file", exact=True).click()
    labels = "id,wrong\n" + "".join(f"{number},{number % 4 == 1}\n" for number in range(1, size + 1))
    file: FilePayload = {"name": "labels.csv", "mimeType": "text/csv", "buffer": labels.encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_text("From labels.csv.").wait_for()
    took("reading the labels", "false_alarms")


def one_round(page: Page, rank: int) -> dict[str, float]:
    """Seconds for each thing that a researcher does."""
    start, times = time.perf_counter(), {}
    for tab, chart in TABS.items():
        page.get_by_role("tab", name=tab).click()
        drawn(page, chart)
        times[f"open {tab}"], start = time.perf_counter() - start, time.perf_counter()
    shown = page.locator(".tl-claim > header").inner_text()
    page.get_by_role("spinbutton").fill(str(rank))
    page.keyboard.press("Enter")
    page.wait_for_function("old => document.querySelector('.tl-claim > header').innerText != old", arg=shown)
    drawn(page, "shares")
    return times | {"pick a match": time.perf_counter() - start}


def main() -> int:
    with ExitStack() as stack:
        chromium = stack.enter_context(sync_playwright()).chromium
        browser = chromium.launch(executable_path=shutil.which("chromium"), args=FIXTURES["QUIET"])
        pages = []
        for size in SIZES:
            print(f"Verifying and storing {size:,} facts", file=sys.stderr)
            server = FIXTURES["Dashboard"](Path(stack.enter_context(tempfile.TemporaryDirectory())))
            with Store(server.db) as store:
                services.save_run(store, price_lists(size), label="benchmark", offline=True)
            stack.callback(server.start().stop)
            pages.append(page := browser.new_page(viewport={"width": 1366, "height": 768}))
            page.set_default_timeout(120_000)
            prepare(page, server.url, size)
        # The sizes take turns, so that a busy moment slows both.
        rounds = [[one_round(page, 10 + number) for page in pages] for number in range(1 + ROUNDS)][1:]
    ratios = []
    for action in rounds[0][0]:
        small, large = (
            statistics.median(times[action] for times in size) for size in zip(*rounds, strict=True)
        )
        ratios.append(large / small)
        print(f"{action:<24}{1000 * small:>6.0f} ms{1000 * large:>6.0f} ms   ratio {ratios[-1]:.2f}")
    print(f"worst ratio {max(ratios):.2f} (target: at most {TARGET})")
    return int(max(ratios) > TARGET)


if __name__ == "__main__":
    sys.exit(main())
