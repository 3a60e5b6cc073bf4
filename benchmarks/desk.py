"""Key press to next item, in a real browser, with 100 facts and with 100,000.

python benchmarks/desk.py        needs the `test` extra and Chromium; exits 1 if the ratio is over 1.5
"""

import runpy
import shutil
import statistics
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from trustladder import services
from trustladder.pipeline import verify
from trustladder.run import Run
from trustladder.store import Store

SIZES = (100, 100_000)
WARM_UP, PRESSES = 3, 20
TARGET = 1.5
FACTS_A_PAGE = 20
TESTS = Path(__file__).parents[1] / "tests"
sys.path.append(str(TESTS))  # the fixtures import their helpers from there
FIXTURES = runpy.run_path(str(TESTS / "browser/conftest.py"))

# Timed inside the page: from the key going down to the frame in which the next item is complete.
STOPWATCH = """() => {
    const button = () => document.querySelector('[class*=st-key-reject] button');
    const item = () => document.querySelector('.tl-article')?.dataset.item;
    const [oldButton, oldItem] = [button(), item()];
    window.elapsed = new Promise((done, fail) => window.addEventListener('keydown', ({timeStamp}) => {
        setTimeout(() => fail(new Error('The next item did not come.')), 30000);
        const look = () => button() && button() !== oldButton && item() !== oldItem
            && document.querySelector('.stApp').dataset.testScriptState === 'notRunning'
            ? done(performance.now() - timeStamp) : requestAnimationFrame(look);
        look();
    }, {once: true, capture: true}));
}"""


def price_lists(size: int) -> Run:
    """Every fourth quote has a changed figure, so a quarter of the facts wait for review."""
    facts, pages = [], {}
    for shop in range(size // FACTS_A_PAGE):
        url, seller = f"https://shop{shop}.example/prices", f"Shop{shop % 50}"
        lines = [
            f"{seller} sells parcel{plan} at branch{shop} for ${100 + plan} a month."
            for plan in range(FACTS_A_PAGE)
        ]
        pages[url] = "\n\n".join(lines)
        for plan, line in enumerate(lines):
            quote = line if plan % 4 else line.replace("$1", "$9")
            about = {"entity": seller, "field": f"parcel{plan}", "scope": f"branch{shop}"}
            facts.append({"value": f"${100 + plan}", "source_url": url, "quote": quote, **about})
    return verify(facts, pages, offline=True)


def decide(page: Page) -> float:
    """Rejects the item, or picks a conflict's first value."""
    page.wait_for_function("window.deskReady?.()")
    key = "x" if page.locator("[class*=st-key-reject-]").count() else "1"
    page.evaluate(STOPWATCH)
    page.keyboard.press(key)
    return float(page.evaluate("window.elapsed"))


def main() -> int:
    with ExitStack() as stack:
        chromium = stack.enter_context(sync_playwright()).chromium
        browser = chromium.launch(executable_path=shutil.which("chromium"), args=FIXTURES["QUIET"])
        pages = {}
        for size in SIZES:
            print(f"Verifying and storing {size:,} facts", file=sys.stderr)
            server = FIXTURES["Dashboard"](Path(stack.enter_context(tempfile.TemporaryDirectory())))
            with Store(server.db) as store:
                services.save_run(store, price_lists(size), label="benchmark", offline=True)
            stack.callback(server.start().stop)
            pages[size] = browser.new_page(viewport={"width": 1366, "height": 768})
            pages[size].goto(f"{server.url}/review?lang=en")
            pages[size].get_by_role("button", name="Undo").wait_for()
            pages[size].wait_for_load_state("networkidle")
        # The sizes take turns, so that a busy moment slows both.
        rounds = [[decide(page) for page in pages.values()] for _ in range(WARM_UP + PRESSES)][WARM_UP:]
    medians = []
    for size, times in zip(SIZES, zip(*rounds, strict=True), strict=True):
        medians.append(statistics.median(times))
        print(f"{size:>7,} facts: median {medians[-1]:.0f} ms, slowest {max(times):.0f} ms")
    ratio = medians[1] / medians[0]
    print(f"ratio {ratio:.2f} (target: at most {TARGET})")
    return int(ratio > TARGET)


if __name__ == "__main__":
    sys.exit(main())
