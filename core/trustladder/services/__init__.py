"""The use cases, which the dashboard and the commands both call."""

from trustladder.rules.review.choices import Accept, Answer, Choice, Date, Fix, Reject, Retry, Settle, Supply
from trustladder.rules.review.decisions import Action, Decision, ItemKind, State, fact_item
from trustladder.rules.review.studies import Step
from trustladder.services.audit import audit_order, load_audit
from trustladder.services.choice_effects import can_be_dated
from trustladder.services.compare_runs import Changes, changes
from trustladder.services.decisions import Overtaken, decide, decide_many, list_decisions, preview, undo
from trustladder.services.items import QueueItem, open_item
from trustladder.services.judge import judge_run, read_report
from trustladder.services.judge_sentences import JudgedSentence, judged_sentences
from trustladder.services.recheck import recheck_study
from trustladder.services.recommendations import (
    Recommendation,
    list_recommendations,
    recommend,
    withdraw,
)
from trustladder.services.regrade import regrade_study
from trustladder.services.runs import load_run, newest_of, save_run
from trustladder.services.verify import verify_order
from trustladder.store.judge_cache import CachingJudge
from trustladder.store.ledger import EarlierRun
from trustladder.store.queue import (
    Filter,
    FilterOptions,
    QueueEntry,
    count_items,
    filter_options,
    list_items,
    next_item,
)
from trustladder.store.run_summaries import (
    Domain,
    RunInfo,
    binding_counts,
    domains,
    field_names,
    joins_findings,
    last_policy,
    list_runs,
    matches,
    run_info,
    scope_names,
)
from trustladder.store.studies import Study, find_study, list_studies, runs_of
from trustladder.store.work_order import Order

__all__ = [
    "Accept",
    "Action",
    "Answer",
    "CachingJudge",
    "Changes",
    "Choice",
    "Date",
    "Decision",
    "Domain",
    "EarlierRun",
    "Filter",
    "FilterOptions",
    "Fix",
    "ItemKind",
    "JudgedSentence",
    "Order",
    "Overtaken",
    "QueueEntry",
    "QueueItem",
    "Recommendation",
    "Reject",
    "Retry",
    "RunInfo",
    "Settle",
    "State",
    "Step",
    "Study",
    "Supply",
    "audit_order",
    "binding_counts",
    "can_be_dated",
    "changes",
    "count_items",
    "decide",
    "decide_many",
    "domains",
    "fact_item",
    "field_names",
    "filter_options",
    "find_study",
    "joins_findings",
    "judge_run",
    "judged_sentences",
    "last_policy",
    "list_decisions",
    "list_items",
    "list_recommendations",
    "list_runs",
    "list_studies",
    "load_audit",
    "load_run",
    "matches",
    "newest_of",
    "next_item",
    "open_item",
    "preview",
    "read_report",
    "recheck_study",
    "recommend",
    "regrade_study",
    "run_info",
    "runs_of",
    "save_run",
    "scope_names",
    "undo",
    "verify_order",
    "withdraw",
]
