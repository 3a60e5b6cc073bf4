"""Someone who types the manual's commands, with a study of their own stored as run 1."""

import json
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pandas
import typer

from sources.pdfs import pdf
from team.fees import fact, page, wait_until
from trustladder import services, verify
from trustladder.cli import app
from trustladder.store import Store
from web_server import answers

COMMANDS = typer.main.get_command(app).commands


def write_study(server, size):
    """The files that the manual takes its reader to have. Every third fact is wrong, and labelled so."""
    facts = [fact(number, server.serve(f"/{number}", page(number))) for number in range(size)]
    labels = {str(id): "wrong" if each["value"] == "$999" else "honest" for id, each in enumerate(facts, 1)}
    pandas.DataFrame(facts).to_excel("facts.xlsx", index=False)
    pandas.DataFrame(labels.items(), columns=["id", "label"]).to_csv("labels.csv", index=False)
    pandas.DataFrame({"Year": [2025], "Revenue": [90]}).to_excel("results.xlsx", index=False)
    Path("tariff.pdf").write_bytes(pdf([(50, 700, facts[0]["quote"])]))
    reply = {"role": "assistant", "content": f"{facts[0]['quote']} [1]"}
    Path("reply.json").write_text(
        json.dumps({"choices": [{"message": reply}], "citations": [facts[0]["source_url"]]})
    )
    Path("policy.toml").write_text("fresh_days = 180\n")
    Path("claims.jsonl").write_text(json.dumps({"claim": facts[0]["quote"], "source_text": page(0)}))
    with Store(None) as store:
        run = services.save_run(store, verify(facts, allow_private=True), label="Fees", offline=False)
        for id, label in labels.items():
            item = services.open_item(store, run, services.fact_item(id))
            choice = services.Reject() if label == "wrong" else services.Accept()
            services.decide(store, run, item.id, choice, version=item.version, by="Reader", note="Checked")


class Terminal:
    """Servers stay up until it closes, as if each had a window of its own."""

    def __init__(self):
        self.servers = []
        self.printed = ""  # by the last command that ran to its end

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for server in self.servers:
            server.kill()
            server.wait()

    def type(self, line):
        print("$", line)
        name = re.search(r"\btrustladder (\w+)", line)
        line = re.sub(r"(/[\w/]+/)?trustladder (\w+)", _as_installed_here, line)
        if line.startswith("export "):
            variable = line.removeprefix("export ").split("=")[0]
            os.environ[variable] = _bash(f'{line}; printf %s "${variable}"')
        elif name[1] in ("dashboard", "demo"):
            with socket.create_server(("127.0.0.1", 0)) as free:
                port = free.getsockname()[1]
            line = line.replace(f" {name[1]}", f" {name[1]} --no-browser --port {port}")
            self._serve(line, lambda _: answers(f"http://127.0.0.1:{port}/_stcore/health"))
        elif name[1] == "serve":
            self._serve(line, lambda log: "Listening" in log)
        elif name[1] == "worker":
            self._serve(line, lambda log: "Starting worker" in log)
        else:
            self.printed = _bash(line)
            return self.printed
        return ""

    def _serve(self, line, is_ready):
        log = Path(f"server{len(self.servers)}.log")
        with log.open("w") as file:
            server = subprocess.Popen(["bash", "-c", f"exec {line}"], stdout=file, stderr=file)
        self.servers.append(server)
        wait_until(lambda: server.poll() is not None or is_ready(log.read_text()))
        assert server.poll() is None, log.read_text()


def _as_installed_here(found):
    """The study's pages are on loopback."""
    fetches = any("--allow-private" in param.opts for param in COMMANDS[found[2]].params)
    return f"'{sys.executable}' -m trustladder {found[2]}" + " --allow-private" * fetches


def _bash(line):
    done = subprocess.run(["bash", "-c", line], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout
