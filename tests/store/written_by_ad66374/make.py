"""How the data files beside this were made. Only commit ad66374 can make them, so they are never updated.

    git worktree add /tmp/old ad66374
    PYTHONPATH=/tmp/old/core:/tmp/old/tests python make.py runs  # or forks

`NAME.db.gz` is a database, and `NAME.json.gz` is what `said` gave for it at that commit.
"""

import gzip
import json
import os
import sys
import tempfile
from pathlib import Path

from said import HERE, said
from trustladder.audit.grounding import audit_report

from audit import study as audit_study
from store.study import CONFLICT, HONEST, LOCKED_TEXT, POLICY, Desk, verified
from trustladder import pipeline, review
from trustladder.inputs.cited.reading import read_report
from trustladder.inputs.policy import to_policy
from trustladder.inputs.sources import to_snapshots
from trustladder.judge.interface import Opinion
from trustladder.sample import verify_sample
from trustladder.store import Store
from web_server import WebServer


class _Judge:
    model, version = "stand-in", "1"

    def ask(self, questions):
        return [Opinion(0.2, False) if "5 triệu" in each.claim else Opinion(0.9, True) for each in questions]


def write_runs(store):
    desk = Desk(store)
    desk.decide("fact:altered", HONEST)
    desk.decide(CONFLICT, review.Settle("z-site"))
    desk.decide(desk.source, review.Supply(LOCKED_TEXT))
    desk.undo(desk.decide("fact:y-bao", review.Reject()))
    review.recommend(store, desk.id, "Match the fee.", ["y-site"], by="Minh")
    strict = review.regrade(store, desk.id, to_policy(POLICY | {"strict": True}))
    review.judge_run(store, strict, _Judge())
    Desk(store, verified([]))

    sample = Desk(store, verify_sample())
    first, second, *_ = (id for id in sample.queue() if id.startswith("fact:"))
    sample.decide(first, review.Reject())
    sample.decide(second, review.Accept())

    report = read_report(audit_study.MARKDOWN.encode(), "report.md")
    run = audit_report(report, to_snapshots(audit_study.SOURCES), to_policy(None), True, sample.info.as_of)
    audited = Desk(store, id=review.save_run(store, run, label="report.md", offline=True, audited=report))
    audited.decide("fact:2", review.Accept())

    with WebServer() as server:
        url = server.serve("/shops", status=403)
        fact = {"entity": "Acme", "value": "40", "quote": "Acme has 40 shops.", "source_url": url}
        live = Desk(store, pipeline.verify([fact], allow_private=True), offline=False)
        server.serve("/shops", "<h1>Acme</h1><p>Acme has 40 shops.</p>")
        live.decide(live.source, review.Retry(), allow_private=True)
        server.serve("/shops", "<h1>Acme</h1><p>Acme has 45 shops.</p>")
        review.recheck(store, live.id, allow_private=True)


def write_forks(store):
    """Runs 2 and 3 are both made from run 1, and 4 and 5 from run 2. People go on working in each."""
    first = Desk(store)
    first.decide(first.source, review.Supply(LOCKED_TEXT))
    second = Desk(store, id=review.regrade(store, first.id, to_policy(POLICY | {"fresh_days": 90})))
    second.decide("fact:y-bao", review.Reject(), by="Minh")
    third = Desk(store, id=review.regrade(store, first.id, to_policy(POLICY | {"fresh_days": 200})))
    third.decide("fact:altered", HONEST)
    review.recommend(store, third.id, "Match the fee.", ["y-site"], by="Minh")
    review.recheck(store, second.id)
    review.regrade(store, second.id, to_policy(POLICY | {"strict": True}))
    first.decide(CONFLICT, review.Settle("z-site"))
    review.recommend(store, first.id, "Written on the first run.", ["y-site"], by="Lan")
    Desk(store)


if __name__ == "__main__":
    os.environ["no_proxy"] = "127.0.0.1"
    name = sys.argv[1]
    with tempfile.TemporaryDirectory() as folder:
        with Store(file := Path(folder, "runs.db")) as written:
            {"runs": write_runs, "forks": write_forks}[name](written)
            (HERE / f"{name}.json.gz").write_bytes(gzip.compress(json.dumps(said(written, review)).encode()))
        (HERE / f"{name}.db.gz").write_bytes(gzip.compress(file.read_bytes()))
