"""What the desk says after a press."""

from collections.abc import Collection
from dataclasses import replace
from textwrap import shorten

from trustladder import services
from trustladder.messages import Message
from trustladder.rules.finding import Grade
from trustladder.ui import binding, labels
from trustladder.ui.markup import Tone
from trustladder.ui.session import said, store, t

Feedback = tuple[Tone, str]
_REASONS_SHOWN = 3
_LONGEST_FIGURE = 80


def title_of(item: services.QueueItem) -> str:
    fact = item.facts[0].fact
    if item.question:
        return binding.asked(item.question)
    if item.kind is services.ItemKind.SOURCE:
        return fact.source_url
    # The period as this fact writes it, which is how Search knows it.
    about = replace(item.findings[0], period=fact.period)
    return labels.subject(about) or t("ui.evidence.fact", id=fact.id)


def best_grade(item: services.QueueItem) -> Grade:
    return min((graded.grade for graded in item.facts), key=list(Grade).index)


def decided(decision: services.Decision, before: services.QueueItem, after: services.QueueItem) -> Feedback:
    if decision.action is services.Action.DATE:
        return "good", t("ui.desk.dated", count=len(decision.facts))
    action, grade = t(f"review.action.{decision.action}"), labels.grade_name(best_grade(after))
    # The item has left the screen, so this is the last chance to see that a wrong figure was taken.
    figure = " → ".join(decision.edits.get("value", ())) or decision.picked
    item = (
        f"{title_of(before)} ({shorten(figure, _LONGEST_FIGURE, placeholder=' …')})"
        if figure
        else title_of(before)
    )
    done = t("ui.desk.done", action=action, item=item, grade=grade)
    if decision.reply:
        done = t("ui.name.done", reply=said(decision.reply.said), count=len(decision.facts))
    if after.state is services.State.OPEN:
        return "warn", f"{done} {t('ui.desk.still_open')}"
    if decision.reply and services.joins_findings(store(), after.run_id, decision.reply):
        return "warn", f"{done} {t('ui.name.regrade')}"
    return "good", done


def overtaken(by: services.Decision) -> str:
    """Who decided first and when, in the reader's time zone."""
    return t(f"review.overtaken.{by.action}", by=by.by, at=labels.moment(by.at))


def is_overtaken(reason: Message) -> bool:
    return reason.key.startswith("review.overtaken.")


def refusal(run_id: int, item_id: str, reason: Message) -> str:
    """Why a bulk decision left an item as it was."""
    if is_overtaken(reason) and (history := services.open_item(store(), run_id, item_id).history):
        return overtaken(history[-1])
    return said(reason)


def all_but(tone: Tone, done: str, refused: Collection[str]) -> Feedback:
    if not refused:
        return tone, done
    reasons = " ".join(list(dict.fromkeys(refused))[:_REASONS_SHOWN])
    return "warn", f"{done} {t('ui.table.refused', count=len(refused))} {reasons}"
