"""A scripted agent sends slips to `trustladder serve`, and sends each again with the suggestion that it gets.

    python benchmarks/agent_loop.py FOLDER [SET...]

FOLDER holds figures.jsonl.gz and its documents. A mended fact is right if its value equals that of a true
fact with the same labels; the others that pass are printed. It exits with 1 if one passes with a value that
the labels say is wrong. With no SET it takes `statements`, and then times calls on the longest PDF.
"""

import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socket import create_server
from threading import Thread

import httpx
import pypdfium2
from labelled_figures import URL, passes, read_rows, source_of

from trustladder import cross_check

LABELS = ("entity", "field", "period", "scope")
POLICY = {"official": ["source.example", "127.0.0.1"]}


@contextmanager
def gate(folder):
    with create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as home:
        flags = ["--port", str(port), "--db", f"{home}/runs.db", "--allow-private", "--allow-files", folder]
        with subprocess.Popen(
            [sys.executable, "-m", "trustladder", "serve", *flags], stderr=subprocess.PIPE
        ) as server:
            try:
                server.stderr.readline()
                with httpx.Client(
                    base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=600
                ) as client:
                    yield partial(verify, client)
            finally:
                server.kill()


def verify(client, facts, sources=None):
    asked = {"facts": facts, "sources": sources, "policy": POLICY}
    return client.post("/v1/verify", json=asked).raise_for_status().json()["facts"]


def as_sent(fact, url=URL):
    return {key: fact[key] for key in fact.keys() - {"kind", "naming"}} | {"source_url": url}


def outcomes(send, row, sources):
    truths = {tuple(map(fact.get, LABELS)): as_sent(fact) for fact in row["facts"] if fact["kind"] == "true"}
    slips = [as_sent(fact) for fact in row["facts"] if fact["kind"] != "true"]
    for slip, first in zip(slips, send(slips, sources) if slips else (), strict=True):
        if passes(first) or not first["suggestion"]:
            yield "passed as it was" if passes(first) else "no suggestion"
            continue
        [second] = send([mended := slip | first["suggestion"]], sources)
        truth = truths.get(tuple(map(slip.get, LABELS)))
        if not passes(second):
            yield "suggestion failed"
        elif truth and cross_check([truth, mended])[0] == "AGREE":
            yield "mended, right"
        else:
            print(
                *map(slip.get, LABELS),
                slip["value"],
                "->",
                mended["value"],
                f"(true: {truth and truth['value']})",
                mended["quote"][:200],
                sep=" | ",
            )
            yield "mended, wrong" if truth else "mended, unlabelled"


def time_twice(send, folder, rows):
    pdfs = (row for row in rows if row["source"].get("file", "").endswith(".pdf"))
    row = max(pdfs, key=lambda row: len(pypdfium2.PdfDocument(folder / row["source"]["file"])))
    handler = type("Quiet", (SimpleHTTPRequestHandler,), {"log_message": lambda *_: None})
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{site.server_port}/{row['source']['file']}"
        facts, seconds = [as_sent(fact, url) for fact in row["facts"] if fact["kind"] == "true"], []
        send(
            [as_sent(facts[0])], [{"url": URL, "text": facts[0]["quote"]}]
        )  # so that the server has loaded its words
        for some in (facts[:3], facts[:3], facts[3:6]):
            start = time.perf_counter()
            send(some)
            seconds.append(time.perf_counter() - start)
    pages = len(pypdfium2.PdfDocument(folder / row["source"]["file"]))
    again, others = (each / seconds[0] for each in seconds[1:])
    print(f"{pages} pages, 3 facts: {seconds[0]:.2f} s; again {again:.3f} of that; 3 others {others:.3f}")


def main(folder, *sets):
    rows = [row for row in read_rows(folder / "figures.jsonl.gz") if row["set"] in (sets or ["statements"])]
    with gate(folder) as send:
        counts = Counter(
            each
            for row in rows
            for each in outcomes(send, row, [source_of(row["source"], folder) | {"url": URL}])
        )
    print(dict(counts))
    if not sets:
        with gate(folder) as send:
            time_twice(send, folder, rows)
    return bool(counts["mended, wrong"])


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), *sys.argv[2:]))
