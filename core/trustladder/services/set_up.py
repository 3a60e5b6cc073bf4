"""Setting a study up by proposal: what is proposed, what each would do to the grades, and confirming some."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial

from trustladder import pipeline
from trustladder.rules.evidence import is_web_page
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import CheckedFact, Conflict, Grade, GradedFact
from trustladder.rules.grouping import with_spellings
from trustladder.rules.name_questions import questions_of
from trustladder.rules.policy import NAME_TABLES, Policy, Tier
from trustladder.rules.proposals.dates import SourceDate, likely_date
from trustladder.rules.proposals.names import KeptApart, SameName, likely_names, merges, pair_of
from trustladder.rules.proposals.sites import OwnSite, own_sites
from trustladder.rules.review.choices import Date
from trustladder.rules.review.decisions import fact_item, name_item
from trustladder.rules.snapshot import DateOrigin, Snapshot
from trustladder.rules.subjects import short_key
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Flag
from trustladder.run import Run
from trustladder.services.choice_effects import can_be_dated, check_again, with_ruling
from trustladder.services.decisions import decide
from trustladder.services.items import open_item
from trustladder.services.regrade import regrade_study
from trustladder.services.runs import load_run
from trustladder.store.database import Store
from trustladder.text.words import name_key

Proposal = OwnSite | SameName | SourceDate | KeptApart
MOST_OF_A_KIND = 40
MOST_PREVIEWED = 300  # facts, since a preview verifies them again


@dataclass(frozen=True)
class Preview:
    """Facts by the grade that they would rise or fall to, and what else would change."""

    rise: Counter[Grade]
    fall: Counter[Grade]
    conflicts: int  # more; fewer if negative
    to_review: int


@dataclass(frozen=True)
class SetUp:
    run_id: int
    run: Run
    proposals: Sequence[Proposal]
    merges: Sequence[KeptApart]
    checked: dict[object, CheckedFact] = field(
        default_factory=dict
    )  # for previews, by what a verdict rests on


def propose(store: Store, run_id: int) -> SetUp:
    run = load_run(store, run_id)
    sites = list(own_sites([graded.fact for graded in run.facts], run.snapshots, run.policy))[:MOST_OF_A_KIND]
    names = {pair_of(each.question): each for each in (*likely_names(run.findings, run.policy), *_asked(run))}
    dates = list(_dates(run, _policy_with(sites, run.policy)))
    proposals: list[Proposal] = [*sites, *list(names.values())[:MOST_OF_A_KIND], *dates[:MOST_OF_A_KIND]]
    return SetUp(run_id, run, proposals, merges(run.findings, run.policy)[:MOST_OF_A_KIND])


def needs_its_own_yes(proposal: Proposal) -> bool:
    """Whether "Tick all" must leave it out.

    A domain that only resembles a name may be anybody's. And a source's other name for a figure is
    often all that shows that the agent took the wrong one.
    """
    if isinstance(proposal, OwnSite):
        return not proposal.is_exact
    return isinstance(proposal, SameName) and proposal.why == "source"


def preview(
    store: Store, set_up: SetUp, chosen: Collection[Proposal], beside: Collection[Proposal] = ()
) -> Preview | None:
    """What `chosen` would change once those `beside` them are confirmed. None if it takes too many facts.

    A date that nobody has found yet is taken to be recent.
    """
    facts = _touched(set_up.run, chosen)
    if len(facts) > MOST_PREVIEWED:
        return None
    before, after = (_graded(store, set_up, facts, some) for some in (beside, [*beside, *chosen]))
    steps = [
        (list(Grade).index(was.grade) - list(Grade).index(now.grade), now.grade)
        for was, now in zip(before.facts, after.facts, strict=True)
    ]
    conflicts = [sum(one.conflict is Conflict.DISPUTED for one in run.findings) for run in (before, after)]
    flagged = [sum(graded.needs_review for graded in run.facts) for run in (before, after)]
    return Preview(
        Counter(grade for step, grade in steps if step > 0),
        Counter(grade for step, grade in steps if step < 0),
        conflicts[1] - conflicts[0],
        flagged[1] - flagged[0],
    )


def confirm(
    store: Store,
    run_id: int,
    chosen: Sequence[Proposal],
    *,
    by: str,
    progress: pipeline.Progress | None = None,
) -> int:
    """The id of the regraded run. A date becomes a decision there, which can be undone."""
    run_id = regrade_study(store, run_id, partial(_policy_with, chosen), progress=progress)
    for each in chosen:
        if isinstance(each, SourceDate) and each.day:
            version = open_item(store, run_id, item := fact_item(each.fact)).version
            decide(store, run_id, item, Date(each.day), by=by, version=version)
    return run_id


def _asked(run: Run) -> Iterator[SameName]:
    """The queue's questions about names."""
    sharing: dict[str, SameName] = {}
    for graded in run.facts:
        for question in questions_of(graded, run.policy) if Flag.UNCONFIRMED in graded.flags else ():
            sharing.setdefault(name_item(question), SameName(question, "source", (graded.fact.id,)))
    return iter(sharing.values())


def _dates(run: Run, policy: Policy) -> Iterator[SourceDate]:
    """Only a source that could lift a grade is worth dating. An official web page counts as fresh anyway."""
    seen = set()
    for graded in run.facts:
        key = source_key(graded.fact.source_url)
        if graded.grade in (Grade.HIGH, Grade.REJECTED) or graded.published or key in seen:
            continue
        snapshot = run.snapshots.get(key)
        if snapshot and can_be_dated(snapshot):
            tier = policy.tier(snapshot.final_url, graded.fact.entity)
            if tier is Tier.PRESS or (tier is Tier.OFFICIAL and not is_web_page(snapshot)):
                seen.add(key)
                yield likely_date(snapshot, graded.fact.id, run.as_of)


def _policy_with(chosen: Iterable[Proposal], policy: Policy) -> Policy:
    """Names first, so that a site goes to the competitor under its own name."""
    for each in sorted(chosen, key=lambda each: isinstance(each, OwnSite)):
        policy = policy if isinstance(each, SourceDate) else each.applied_to(policy)
    return policy


def _touched(run: Run, chosen: Collection[Proposal]) -> list[GradedFact]:
    """All the facts of each competitor that a proposal concerns, since findings may join or part."""

    def entity(graded: GradedFact) -> str:
        return short_key(run.policy.entity_name(graded.fact.entity or ""))

    def concerns(proposal: Proposal, graded: GradedFact) -> bool:
        if isinstance(proposal, OwnSite):
            return entity(graded) == short_key(proposal.entity)
        if isinstance(proposal, SourceDate):
            return source_key(graded.fact.source_url) == source_key(proposal.url)
        label, *names = proposal.question.key
        return name_key(run.policy.own_name(label, getattr(graded.fact, label) or "")) in names

    entities = {entity(graded) for graded in run.facts if any(concerns(each, graded) for each in chosen)}
    return [graded for graded in run.facts if entity(graded) in entities]


def _graded(store: Store, set_up: SetUp, facts: Sequence[GradedFact], chosen: Collection[Proposal]) -> Run:
    run, given = set_up.run, [graded.fact for graded in facts]
    policy = with_spellings(_policy_with(chosen, run.policy), given)
    dated = {
        source_key(each.url): _dated(run.snapshots[source_key(each.url)], each.day or run.as_of)
        for each in chosen
        if isinstance(each, SourceDate)
    }
    snapshots, checked = {**run.snapshots, **dated}, set_up.checked
    before = [CheckedFact(graded.fact, graded.verdict, graded.ruling) for graded in facts]
    for each in before:
        checked.setdefault(_basis(each.fact, run.snapshots, run.policy), each)
    if new := [each for each in before if _basis(each.fact, snapshots, policy) not in checked]:
        with store.read_run(set_up.run_id) as ledger:
            earlier = pipeline.Earlier(new, run.snapshots)
            again = check_again(ledger, [each.fact for each in new], dated, earlier, policy)
        checked |= {
            _basis(was.fact, snapshots, policy): with_ruling(was, now)
            for was, now in zip(new, again, strict=True)
        }
    return pipeline.grade_run(
        [checked[_basis(fact, snapshots, policy)] for fact in given], snapshots, policy, run.as_of
    )


def _basis(fact: GroundedFact, snapshots: Mapping[str, Snapshot], policy: Policy) -> object:
    """What a proposal can change about a fact's check."""
    labels = ((label, getattr(fact, label) or "") for label in NAME_TABLES)
    names = tuple((frozenset(policy.names_of(*each)), policy.distinct_from(*each)) for each in labels)
    page = snapshots.get(source_key(fact.source_url))
    return fact.id, names, page and (page.published, frozenset(policy.site_of(page.final_url)))


def _dated(snapshot: Snapshot, day: date) -> Snapshot:
    return replace(snapshot, published=day, date_origin=DateOrigin.REVIEWER)
