"""How the two files beside this were made. Only commit ad66374 can make them, so they are never updated.

    git worktree add /tmp/old ad66374
    PYTHONPATH=/tmp/old/core:/tmp/old/tests python make.py

`runs.db.gz` is the database, and `said.json.gz` is what `said` gave for it at that commit.
"""

import gzip
import json
import os
import tempfile
from pathlib import Path

from audit import study as audit_study
from store.study import CONFLICT, HONEST, LOCKED_TEXT, POLICY, Desk, verified
from trustladder import pipeline, review
from trustladder.audit.grounding import audit_report
from trustladder.inputs.cited.reading import read_report
from trustladder.inputs.policy import to_policy
from trustladder.inputs.sources import to_snapshots
from trustladder.judge.interface import Opinion
from trustladder.sample import verify_sample
from trustladder.store import Store
from web_server import WebServer

HERE = Path(__file__).parent
_OF_A_FACT = ("id", "status", "flags", "grade", "needs_review", "tier", "published", "found_at")
_OF_A_FINDING = ("facts", "cross_check", "resolved_by", "value", "independent_sources", "grade")
_GUARDS = ("source", "quote", "value", "subject", "freshness", "agreement", "judge")


def said(store):
    """Every verdict, grade and decision, as JSON. Not a message's wording, which may be improved."""
    runs = [_of_a_run(store, info) for info in review.list_runs(store)]
    return json.loads(json.dumps(runs, default=str))


def _of_a_run(store, info):
    run, audit = review.load_run(store, info.id), review.load_audit(store, info.id)
    printed, kept = run.to_dict(), review.matches(store, info.id)
    return {
        "run": (info.id, info.label, info.regraded_from, info.judge, info.grades, info.open, info.decided),
        "facts": [[fact[key] for key in _OF_A_FACT] for fact in printed["facts"]],
        "reasons": [(each.reason.key, each.ruling, each.fact.value, each.fact.quote) for each in run.facts],
        "findings": [[finding[key] for key in _OF_A_FINDING] for finding in printed["findings"]],
        "doubts": {guard: [doubt and round(doubt, 9) for doubt in kept[guard]] for guard in _GUARDS},
        "queue": [(item.id, item.state) for item in review.list_items(store, info.id, review.Filter())],
        "decisions": [
            (each.id, each.item, each.action, each.by, each.at, each.note, each.edits, each.undone)
            for each in review.list_decisions(store, info.id)
        ],
        "advice": [each.text for each in review.list_recommendations(store, info.id)],
        "audit": audit and [each.verdict for each in audit.sentences.values()],
    }


class _Judge:
    model, version = "stand-in", "1"

    def ask(self, questions):
        return [Opinion(0.2, False) if "5 triệu" in each.claim else Opinion(0.9, True) for each in questions]


def write(store):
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


if __name__ == "__main__":
    os.environ["no_proxy"] = "127.0.0.1"
    with tempfile.TemporaryDirectory() as folder:
        with Store(file := Path(folder, "runs.db")) as written:
            write(written)
            (HERE / "said.json.gz").write_bytes(gzip.compress(json.dumps(said(written)).encode()))
        (HERE / "runs.db.gz").write_bytes(gzip.compress(file.read_bytes()))
