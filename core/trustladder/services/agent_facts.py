"""Adding an agent's facts to a study. The agent decides nothing there, and sets no rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date

from trustladder.errors import InputError
from trustladder.messages import message
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import GradedFact
from trustladder.rules.grouping import finding_key
from trustladder.rules.policy import Policy
from trustladder.rules.review.queue import is_doubted
from trustladder.rules.review.studies import likeness, study_name
from trustladder.rules.snapshot import Route, Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag
from trustladder.run import Run
from trustladder.services.verify import save_order, to_fetch
from trustladder.store.attempts import Attempt, record_attempts
from trustladder.store.database import Store
from trustladder.store.grades import grade
from trustladder.store.ledger import Ledger, StoredFact
from trustladder.store.run_summaries import run_info
from trustladder.store.studies import find_study
from trustladder.store.work_order import Order
from trustladder.text.digest import digest

Fetch = Callable[[Mapping[str, str]], dict[str, Snapshot]]


def add_agent_facts(store: Store, asked: Order, agent: str, fetch: Fetch, most_facts: int) -> tuple[int, Run]:
    """The study's newest run, and as much of it as concerns the facts sent, in their order.

    The order's policy and day are set aside, and its texts count only where the study has no page.
    """
    study = find_study(store, study_name(asked.study))
    info = run_info(store, study.current) if study else None
    if (info.facts if info else 0) + len(asked.facts) > most_facts:
        raise InputError(message("gate.study_full", count=most_facts))
    facts = list({likeness(fact): replace(fact, agent=fact.agent or agent) for fact in asked.facts}.values())
    cited = {source_key(fact.source_url) for fact in facts}
    own = {
        key: replace(page, route=Route.AGENT, supplied_by=agent)
        for key, page in asked.sources.items()
        if key in cited
    }
    order = replace(
        asked,
        facts=facts,
        sources=own,
        policy=Policy(),
        as_of=max(date.today(), info.as_of if info else date.min),
    )

    def note_attempts(ledger: Ledger) -> None:
        sent = ledger.at(set(ledger.known().places_of(facts)), first=True)
        record_attempts(
            ledger, [_attempt(stored, ledger.policy, asked.policy != Policy()) for stored in sent]
        )

    run_id, _ = save_order(store, order, fetch(to_fetch(store, order)), along=note_attempts)
    return run_id, _part_about(store, run_id, asked.facts)


def _attempt(stored: StoredFact, policy: Policy, own_policy: bool) -> Attempt:
    fact, verdict = stored.checked.fact, stored.checked.verdict
    about = (
        finding_key(fact, policy) if fact.entity and fact.field else (source_key(fact.source_url), fact.claim)
    )
    own_text = Flag.AGENT_TEXT in verdict.flags
    return Attempt(fact.id, fact.agent or "", digest(about), not is_doubted(verdict), own_text, own_policy)


def _part_about(store: Store, run_id: int, sent: Sequence[GroundedFact]) -> Run:
    with store.read_run(run_id) as ledger:
        places = ledger.known().places_of(sent)
        by_position = {stored.position: stored for stored in ledger.at(set(places))}
        theirs = [by_position[place] for place in places]
        findings = tuple(grade(ledger, ledger.findings({stored.finding for stored in theirs})).values())
        graded: dict[str, GradedFact] = {each.fact.id: each for finding in findings for each in finding.facts}
        facts = tuple(graded[stored.checked.fact.id] for stored in theirs)
        return Run(facts, findings, ledger.lasting_snapshots(store.reading), ledger.policy, ledger.run.as_of)
