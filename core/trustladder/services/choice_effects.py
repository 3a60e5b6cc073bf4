"""What a choice would change. Nothing here writes, so deciding and previewing share it."""

from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from trustladder import pipeline
from trustladder.auditing.support import flag_weak_support
from trustladder.errors import InputError
from trustladder.messages import message
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import CheckedFact, Finding, Ruling
from trustladder.rules.name_questions import Reply, with_reply
from trustladder.rules.policy import Policy
from trustladder.rules.review.choices import Accept, Answer, Choice, Date, Fix, Reject, Retry, Settle, Supply
from trustladder.rules.review.decisions import Action, ItemKind, source_item
from trustladder.rules.review.queue import is_doubted, is_unread
from trustladder.rules.review.same_evidence import accepted_again
from trustladder.rules.review.settlements import Settled
from trustladder.rules.snapshot import Access, DateOrigin, Snapshot
from trustladder.rules.urls import source_key, web_address
from trustladder.rules.verdict import Status
from trustladder.store.audits import is_audit
from trustladder.store.grades import grade
from trustladder.store.judge_cache import CacheOnlyJudge
from trustladder.store.ledger import Ledger, StoredFact
from trustladder.store.questions import answered_by, question_of
from trustladder.store.tables import ItemRow

EDITABLE = ("quote", "value", "source_url")


@dataclass(frozen=True, slots=True)
class Effect:
    action: Action
    changed: Mapping[int, CheckedFact]  # by position
    needs_note: bool = False
    settled: Settled | None = None
    edits: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    snapshots: Mapping[str, Snapshot] = field(default_factory=dict)
    reply: Reply | None = None


def effect_of(
    ledger: Ledger,
    item: ItemRow,
    facts: Sequence[StoredFact],
    choice: Choice,
    brought: Mapping[str, Snapshot],
) -> Effect:
    """What the choice would change.

    `facts` are the item's; `brought` is the source that the choice fetched or supplied.
    """
    if isinstance(choice, Date | Supply) and (choice.published or date.min) > date.today():
        raise InputError(message("review.refused.future_date"))
    if isinstance(choice, Accept | Reject):
        return _rule(_named(item, facts, choice.facts), accept=isinstance(choice, Accept))
    if isinstance(choice, Fix):
        return _fix(ledger, _named(item, facts, (choice.fact,) if choice.fact else ()), choice, brought)
    if isinstance(choice, Answer):
        if item.kind is not ItemKind.NAME:
            raise InputError(message("review.refused.no_question"))
        return effect_of_reply(ledger, Reply(question_of(ledger, item.id), choice.same))
    if isinstance(choice, Date):
        key = source_key(facts[0].checked.fact.source_url)
        if item.kind is not ItemKind.FACT or not can_be_dated(ledger.snapshots.get(key)):
            raise InputError(message("review.refused.not_undated"))
        return effect_of_date(ledger, key, choice.published)
    if isinstance(choice, Settle):
        return _settle(ledger, item, facts, choice.picked)
    unread_source(item, facts)
    return effect_of_text(ledger, Action.RETRY if isinstance(choice, Retry) else Action.SUPPLY, brought)


def effect_of_reply(ledger: Ledger, reply: Reply) -> Effect:
    """The facts that waited for it, verified again under the policy that it makes."""
    policy = with_reply(ledger.policy, reply)
    if not (facts := answered_by(ledger, policy)):
        raise InputError(message("review.refused.no_question"))
    before = [stored.checked for stored in facts]
    again = check_again(ledger, [each.fact for each in before], {}, pipeline.Earlier(before), policy)
    return Effect(
        Action.ANSWER, dict(zip((stored.position for stored in facts), again, strict=True)), reply=reply
    )


def can_be_dated(snapshot: Snapshot | None) -> bool:
    """Whether a reviewer may date the source. They may correct another's date, but not the source's own."""
    if snapshot is None or snapshot.access is not Access.READ:
        return False
    return snapshot.published is None or snapshot.date_origin is DateOrigin.REVIEWER


def effect_of_date(ledger: Ledger, key: str, published: date) -> Effect:
    """What dating a source would change.

    Its facts are verified again, since "this year" now has a meaning.
    """
    before = ledger.snapshots[key]
    dated = {key: replace(before, published=published, date_origin=DateOrigin.REVIEWER)}
    facts = ledger.citing(key)
    earlier = pipeline.Earlier([stored.checked for stored in facts], ledger.snapshots)
    again = check_again(ledger, [stored.checked.fact for stored in facts], dated, earlier)
    changed = {
        stored.position: with_ruling(stored.checked, now) for stored, now in zip(facts, again, strict=True)
    }
    edits = {"published": (str(before.published or ""), str(published))}
    return Effect(Action.DATE, changed, edits=edits, snapshots=dated)


def with_ruling(was: CheckedFact, now: CheckedFact) -> CheckedFact:
    """The new verdict under the old ruling. An Accept lifts only the doubts that its reviewer was shown."""
    if was.ruling is Ruling.ACCEPT:
        return accepted_again(was, now) or now
    return replace(now, ruling=was.ruling)


def findings_after(
    ledger: Ledger, findings: Mapping[int, list[StoredFact]], effect: Effect
) -> tuple[Finding, ...]:
    graded = grade(ledger, findings, effect.changed, effect.settled, _with(ledger, effect.snapshots))
    return tuple(graded.values())


def check_again(
    ledger: Ledger,
    facts: Sequence[GroundedFact],
    brought: Mapping[str, Snapshot],
    earlier: pipeline.Earlier,
    policy: Policy | None = None,
) -> list[CheckedFact]:
    """The facts, verified again as their run was.

    No model is asked while a reviewer waits: a stored opinion, or none.
    """
    run = ledger.run
    return pipeline.check(
        facts,
        _with(ledger, brought),
        policy or ledger.policy,
        judge=CacheOnlyJudge(ledger.session, *run.judge) if run.judge else None,
        further=flag_weak_support if is_audit(ledger.session, run.id) else None,
        earlier=earlier,
    )


def edits_between(before: GroundedFact, after: GroundedFact) -> dict[str, tuple[str, str]]:
    pairs = {name: (getattr(before, name), getattr(after, name)) for name in EDITABLE}
    return {name: (old, new) for name, (old, new) in pairs.items() if old != new}


def unread_source(item: ItemRow, facts: Sequence[StoredFact]) -> str:
    """The URL of a source item that can still be retried or supplied."""
    for stored in facts:
        if item.kind is ItemKind.SOURCE and stored.checked.verdict.status is Status.SOURCE_UNREADABLE:
            return stored.checked.fact.source_url
    raise InputError(message("review.refused.not_unreadable"))


def _named(item: ItemRow, facts: Sequence[StoredFact], ids: Sequence[str]) -> list[StoredFact]:
    if ids:
        by_id = {stored.checked.fact.id: stored for stored in facts}
        for id in ids:
            if id not in by_id:
                raise InputError(message("review.refused.not_in_item", id=id))
        return [by_id[id] for id in ids]
    if item.kind is ItemKind.CONFLICT:
        raise InputError(message("review.refused.which_side"))
    if item.kind is ItemKind.NAME:
        raise InputError(message("review.refused.answer_it"))
    if item.kind is ItemKind.FACT:
        return list(facts)
    # Those that still wait or, for a reviewer who changes their mind, all that could not be read.
    unread_source(item, facts)
    unreadable = [stored for stored in facts if stored.checked.verdict.status is Status.SOURCE_UNREADABLE]
    return [stored for stored in facts if is_unread(stored.checked)] or unreadable


def _rule(facts: Sequence[StoredFact], accept: bool) -> Effect:
    ruling = Ruling.ACCEPT if accept else Ruling.REJECT
    changed = {stored.position: replace(stored.checked, ruling=ruling) for stored in facts}
    against_the_machine = accept and any(is_doubted(stored.checked.verdict) for stored in facts)
    return Effect(Action(ruling), changed, needs_note=against_the_machine)


def _fix(ledger: Ledger, facts: Sequence[StoredFact], fix: Fix, brought: Mapping[str, Snapshot]) -> Effect:
    if len(facts) != 1:
        raise InputError(message("review.refused.which_fact"))
    before = facts[0].checked.fact
    typed = {name: getattr(fix, name) for name in EDITABLE}
    # What was only shown in a text box and sent back is no edit.
    new = {name: text.strip() for name, text in typed.items() if text not in (None, getattr(before, name))}
    after = replace(before, **new)
    edits = edits_between(before, after)
    if not edits:
        raise InputError(message("review.refused.nothing_changed"))
    if not all(new.values()):
        raise InputError(message("review.refused.left_empty"))
    if "source_url" in edits and not web_address(after.source_url):
        raise InputError(message("review.refused.bad_url", url=after.source_url))
    # A fix that failed in between does not launder the judge's flag.
    verified = [CheckedFact(before, each) for each in ledger.verdicts(facts[0]) if each.status is Status.OK]
    [checked] = check_again(ledger, [after], brought, pipeline.Earlier(verified[:1]))
    return Effect(Action.FIX, {facts[0].position: checked}, edits=edits, snapshots=brought)


def _settle(ledger: Ledger, item: ItemRow, facts: Sequence[StoredFact], picked: str | None) -> Effect:
    finding = (
        grade(ledger, {item.position: list(facts)})[item.position] if item.kind is ItemKind.CONFLICT else None
    )
    if finding is None or finding.conflict is None:
        raise InputError(message("review.refused.no_conflict"))
    on_a_side = {id for side in finding.sides for id in side.facts}
    if picked is not None and picked not in on_a_side:
        raise InputError(message("review.refused.not_a_side", id=picked))
    changed = {stored.position: stored.checked for stored in facts if stored.checked.fact.id in on_a_side}
    return Effect(Action.SETTLE, changed, needs_note=picked is None, settled=Settled.of(finding, picked))


def effect_of_text(ledger: Ledger, action: Action, brought: Mapping[str, Snapshot]) -> Effect:
    """What a retried or supplied source would change.

    Rulings made for want of a source's text give way to it. A fact rejected on its own stays rejected.
    """
    [key] = brought
    facts = ledger.citing(key)
    earlier = pipeline.Earlier([stored.checked for stored in facts], ledger.snapshots)
    again = check_again(ledger, [stored.checked.fact for stored in facts], brought, earlier)
    changed = {}
    for stored, checked in zip(facts, again, strict=True):
        stays = stored.checked.ruling is Ruling.REJECT and ledger.decided_on(stored) != source_item(key)
        changed[stored.position] = replace(checked, ruling=Ruling.REJECT if stays else None)
    return Effect(action, changed, snapshots=brought)


def _with(ledger: Ledger, brought: Mapping[str, Snapshot]) -> Mapping[str, Snapshot]:
    return ChainMap(brought, ledger.snapshots)  # type: ignore[arg-type]  # only read
