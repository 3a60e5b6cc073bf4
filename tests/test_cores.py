import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import time

import pytest

from trustladder import cores
from trustladder.rules.snapshot import Snapshot

# As users write one: with no `if __name__ == "__main__"`, so a worker that ran it again would never end.
PROGRAM = """
import json, multiprocessing, sys, threading
from trustladder import cores, verify

cores.FACTS_A_FORK = cores.FACTS_A_NEW_PROCESS = 4
cores.loky.cpu_count = lambda: 2
if "threads" in sys.argv:
    threading.Thread(target=threading.Event().wait, daemon=True).start()
TABLE = "# Acme {0}\\n\\n| | 2024 | 2025 |\\n|---|---|---|\\n| Revenue | $1{0} | $2{0} |\\n"
sources = {f"https://s{n}.example/": TABLE.format(n) for n in range(6)}
facts = [
    dict(value=f"${digit}{n}", quote=f"Revenue $1{n} $2{n}", source_url=f"https://s{cited}.example/",
         entity="Acme", field="revenue", period="2025")
    for n in range(6) for digit, cited in ((2, n), (1, n), (2, (n + 1) % 6), (9, n))
]
workers = set()

def progress(*_):
    workers.update(each.pid for each in multiprocessing.active_children())
    if "wait" in sys.argv:
        print(*workers, flush=True)
        threading.Event().wait()
    if "cancel" in sys.argv:
        raise KeyboardInterrupt

try:
    run = verify(facts, sources, offline=True, progress=progress).to_dict()
except KeyboardInterrupt:
    run = None
print(json.dumps(run), len(workers), len(multiprocessing.active_children()), sep="\\n")
"""


@pytest.fixture
def program(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    return [sys.executable, str(tmp_path / "program.py")]


def printed(command, **settings):
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | settings, timeout=200)
    assert not done.stderr
    return done.stdout.splitlines()


def test_several_cores_give_the_results_of_one(program):
    alone, workers, _ = printed(program, TRUSTLADDER_MAX_CORES="1")
    assert workers == "0"
    assert all(each in alone for each in ("MISATTRIBUTED", "WRONG_SUBJECT", "VALUE_NOT_IN_QUOTE", '"$23"'))
    assert printed(program) == printed([*program, "threads"]) == [alone, "2", "0"]


@pytest.mark.parametrize("kind", ["forked", "threads"])
def test_a_cancelled_run_leaves_no_worker(program, kind):
    assert printed([*program, kind, "cancel"]) == ["null", "2", "0"]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_workers_end_with_a_killed_run(program):
    def is_running(pid):
        return subprocess.run(["grep", "-qs", "^State:.[RSD]", f"/proc/{pid}/status"]).returncode == 0

    with subprocess.Popen([*program, "wait"], stdout=subprocess.PIPE, text=True) as run:
        workers = run.stdout.readline().split()
        assert len(workers) == 2 and all(map(is_running, workers))
        run.send_signal(signal.SIGKILL)
    for _ in range(600):
        if not any(map(is_running, workers)):
            break
        time.sleep(0.1)
    assert not any(map(is_running, workers))


def test_a_callers_own_worker_starts_no_more(monkeypatch):
    monkeypatch.setattr(multiprocessing, "parent_process", object)
    with cores.mapper_for(100_000, 5000) as mapper:
        assert mapper is map


def test_a_run_leaves_no_second_copy_of_its_sources():
    text = "Phi\u0301 rút tiền là 2.000đ.\u00a0" * 1000
    size = sys.getsizeof(text)
    snapshot = Snapshot("https://a.example", "https://a.example", text)
    sent = pickle.loads(pickle.dumps(snapshot))
    assert sent == snapshot
    assert sent.text == "Phí rút tiền là 2.000đ. " * 1000
    assert vars(snapshot)["text"] is text
    assert sys.getsizeof(text) == size
