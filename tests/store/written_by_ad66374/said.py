"""What a database says, in a form that the released commit and today's code give alike."""

import json
from pathlib import Path

HERE = Path(__file__).parent
_OF_A_FACT = ("id", "status", "flags", "grade", "needs_review", "tier", "published", "found_at")
_OF_A_FINDING = ("facts", "cross_check", "resolved_by", "value", "independent_sources", "grade")
_GUARDS = ("source", "quote", "value", "subject", "freshness", "agreement", "judge")


def said(store, services):
    """Every verdict, grade and decision, as JSON. Not a message's wording, which may be improved.

    `services` is the package of use cases, which that commit called `review`.
    """
    runs = [_of_a_run(store, services, info) for info in services.list_runs(store)]
    return json.loads(json.dumps(runs, default=str))


def _of_a_run(store, services, info):
    run, audit = services.load_run(store, info.id), services.load_audit(store, info.id)
    printed, kept = run.to_dict(), services.matches(store, info.id)
    return {
        "run": (info.id, info.label, info.regraded_from, info.judge, info.grades, info.open, info.decided),
        "facts": [[fact[key] for key in _OF_A_FACT] for fact in printed["facts"]],
        "reasons": [(each.reason.key, each.ruling, each.fact.value, each.fact.quote) for each in run.facts],
        "findings": [[finding[key] for key in _OF_A_FINDING] for finding in printed["findings"]],
        "doubts": {guard: [doubt and round(doubt, 9) for doubt in kept[guard]] for guard in _GUARDS},
        "queue": [(item.id, item.state) for item in services.list_items(store, info.id, services.Filter())],
        "decisions": [
            (each.id, each.item, each.action, each.by, each.at, each.note, each.edits, each.undone)
            for each in services.list_decisions(store, info.id)
        ],
        "advice": [each.text for each in services.list_recommendations(store, info.id)],
        "audit": audit and [each.verdict for each in audit.sentences.values()],
    }
