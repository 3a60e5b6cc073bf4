"""One worker against two, on slow loopback sources.

    python benchmarks/workers.py POSTGRESQL_URL        a scratch database: two runs are added to it

Each of 16 hosts has 8 pages that take a second to answer. The time is from handing the batch over until its
run is saved, with the workers already waiting.
"""

import argparse
import subprocess
import sys
import threading
import time
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from trustladder import services
from trustladder.inputs.facts import to_facts
from trustladder.rules.policy import Policy
from trustladder.store import Store
from trustladder.team import batches

HOSTS, PAGES = 16, 8
QUOTE = "The withdrawal fee is $2."


class SlowPage(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        time.sleep(1)
        self.send_response(200)
        self.send_header("Content-Type", "text/plain")
        self.end_headers()
        self.wfile.write(QUOTE.encode())

    def log_message(self, *_: object) -> None:
        pass


def slow_order() -> services.Order:
    servers = [ThreadingHTTPServer(("127.0.0.1", 0), SlowPage) for _ in range(HOSTS)]
    for server in servers:
        threading.Thread(target=server.serve_forever, daemon=True).start()
    urls = [f"http://127.0.0.1:{server.server_port}/{page}" for server in servers for page in range(PAGES)]
    facts = to_facts({"value": "$2", "quote": QUOTE, "source_url": url} for url in urls)
    return services.Order("benchmark", facts, {}, Policy(), date.today(), allow_private=True)


def seconds(db: str, order: services.Order, count: int) -> float:
    command = [sys.executable, "-m", "trustladder", "worker", "--allow-private", "--db", db]
    workers = [subprocess.Popen(command, stderr=subprocess.PIPE, text=True) for _ in range(count)]
    try:
        for worker in workers:
            next(line for line in worker.stderr if "Starting worker" in line)
        with Store(db) as store:
            started = time.monotonic()
            run_id = batches.wait(store, batches.submit(store, order), lambda *_: None)
            elapsed = time.monotonic() - started
            assert all(each.verdict.status == "OK" for each in services.load_run(store, run_id).facts)
        return elapsed
    finally:
        for worker in workers:
            worker.terminate()
            worker.communicate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("db")
    db, order = parser.parse_args().db, slow_order()
    one, two = (seconds(db, order, count) for count in (1, 2))
    print(f"one worker {one:.1f} s, two {two:.1f} s: {one / two:.2f} times as fast")
