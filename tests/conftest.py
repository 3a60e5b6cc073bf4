import gc
import os

from store.databases import postgresql  # noqa: F401  (imported once, so that one server serves every test)

os.environ.setdefault("OMP_NUM_THREADS", "1")  # or torch would starve another worker's browser
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each command that a test runs compiles the package again
gc.set_threshold(20_000)  # or a sixth of a worker's time goes to looking for cycles


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests live to the end, so no collection need walk them
