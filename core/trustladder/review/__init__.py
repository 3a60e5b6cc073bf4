"""The use cases on stored runs, which the dashboard and the commands both call."""

from trustladder.review.audits import audit_order, load_audit
from trustladder.review.choices import Accept, Answer, Choice, Date, Fix, Reject, Retry, Settle, Supply
from trustladder.review.comparing import Changes, changes
from trustladder.review.decisions import Overtaken, decide, decide_many, list_decisions, preview, undo
from trustladder.review.effects import can_be_dated
from trustladder.review.items import Item, open_item
from trustladder.review.judging import judge_run, read_report
from trustladder.review.rechecking import newest_of, recheck
from trustladder.review.recommendations import (
    Recommendation,
    list_recommendations,
    recommend,
    withdraw,
)
from trustladder.review.runs import load_run, regrade, save_run
from trustladder.review.sentences import Sentence, judged_sentences
from trustladder.review.verifying import verify_order
from trustladder.store.opinions import Remembering
from trustladder.store.order import Order
from trustladder.store.overview import (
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
from trustladder.store.queue import (
    Entry,
    Filter,
    FilterOptions,
    count_items,
    filter_options,
    list_items,
    next_item,
)
from trustladder.store.values import Action, Decision, Kind, State, fact_item

__all__ = [
    "Accept",
    "Action",
    "Answer",
    "Changes",
    "Choice",
    "Date",
    "Decision",
    "Domain",
    "Entry",
    "Filter",
    "FilterOptions",
    "Fix",
    "Item",
    "Kind",
    "Order",
    "Overtaken",
    "Recommendation",
    "Reject",
    "Remembering",
    "Retry",
    "RunInfo",
    "Sentence",
    "Settle",
    "State",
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
    "joins_findings",
    "judge_run",
    "judged_sentences",
    "last_policy",
    "list_decisions",
    "list_items",
    "list_recommendations",
    "list_runs",
    "load_audit",
    "load_run",
    "matches",
    "newest_of",
    "next_item",
    "open_item",
    "preview",
    "read_report",
    "recheck",
    "recommend",
    "regrade",
    "run_info",
    "save_run",
    "scope_names",
    "undo",
    "verify_order",
    "withdraw",
]
