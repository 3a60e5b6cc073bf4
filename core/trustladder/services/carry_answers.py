"""Carrying the answers about unknown names over to a new run."""

from collections.abc import Callable, Mapping

from trustladder.errors import InputError
from trustladder.rules.finding import CheckedFact
from trustladder.rules.questions import Reply
from trustladder.services.choice_effects import effect_of_reply
from trustladder.store.ledger import Ledger
from trustladder.store.save_decision import record
from trustladder.store.tables import DecisionRow


def carry_answers(
    old: Ledger, new: Ledger, places: Mapping[int, int], copy: Callable[[DecisionRow], DecisionRow]
) -> None:
    """`places` has the new position of each old fact. An answer follows only the facts that it was given on.

    Where the new run's policy already says it, the copy changes nothing, and only shows who said so.
    """
    for original in old.answers():
        here = [places[there] for there in old.touched_by(original.id) if there in places]
        reply = original.reply
        if not (reply and here) or any(each.item == original.item for each in new.answers()):
            continue
        if reply.question.answer_in(new.policy) is reply.same:
            record(new, copy(original), {held.position: held.checked for held in new.at(here)})
        elif not (new.run.regraded_from or _was_withdrawn(old, reply)) and (changed := _again(new, reply)):
            record(new, copy(original), changed)


def _again(new: Ledger, reply: Reply) -> Mapping[int, CheckedFact]:
    try:
        return effect_of_reply(new, reply).changed
    except InputError:  # this run's policy says otherwise
        return {}


def _was_withdrawn(old: Ledger, reply: Reply) -> bool:
    """Someone took it out of the policy, and regraded."""
    current = Ledger(old.session, old.current)
    return current.run is not old.run and reply.question.answer_in(current.policy) is not reply.same
