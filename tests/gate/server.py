"""The real `trustladder serve`, and a price list for it to read."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager

import httpx

PRICES = """<h1>Kivora pricing</h1><p>Kivora has 40 stores in Vietnam.</p>
<table><tr><th>Plan</th><th>Price per month</th><th>Storage</th></tr>
<tr><td>Basic</td><td>$9</td><td>5 GB</td></tr><tr><td>Team</td><td>$19</td><td>50 GB</td></tr></table>"""


def price(url, scope="Team", value="$19", quote="Team | $19 | 50 GB", **more):
    about = {"entity": "Kivora", "field": "price per month", "scope": scope}
    return {**about, "value": value, "quote": quote, "source_url": url, **more}


def passed(fact):
    return fact["status"] == "OK" and not fact["needs_review"]


def environment(db, **settings):
    ours = {"DB": db, "HOST_PAUSE_SECONDS": 0, **settings}
    return {**os.environ, "no_proxy": "127.0.0.1"} | {
        f"TRUSTLADDER_{name}": str(each) for name, each in ours.items()
    }


@contextmanager
def serving(db, *flags, **settings):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "trustladder", "serve", "--port", str(port), *flags]
    with subprocess.Popen(
        command, env=environment(db, **settings), stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            assert "Listening" in process.stderr.readline()
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120) as client:
                yield client
        finally:
            process.kill()
