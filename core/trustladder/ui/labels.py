"""Grades, statuses, flags and dates as people read them. A colour always comes with words."""

from contextlib import suppress
from datetime import date, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import streamlit as st
from babel.dates import format_date
from markupsafe import Markup

from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import Finding, Grade
from trustladder.rules.policy import Tier
from trustladder.rules.verdict import Flag, Outage, Status
from trustladder.ui.markup import Tone, chip, join, tag
from trustladder.ui.session import language, t

_TONES: dict[Grade, Tone] = {
    Grade.HIGH: "good",
    Grade.MEDIUM: "info",
    Grade.LOW: "warn",
    Grade.REJECTED: "bad",
}
# These need no review.
MILD = (Flag.STALE, Flag.UNDATED, Flag.STITCHED, Flag.DERIVED, Flag.OCR, Flag.ARCHIVED, Flag.AGENT_TEXT)


def grade_name(grade: Grade) -> str:
    return t(f"labels.grade.{grade}")


def problem_name(problem: Status | Flag) -> str:
    return t(f"labels.{'flag' if isinstance(problem, Flag) else 'status'}.{problem}")


def grade_chip(grade: Grade) -> Markup:
    return chip(grade_name(grade), tone=_TONES[grade], title=t(f"ui.rung.{grade}"))


def outage_chip(outage: Outage) -> Markup:
    """The chip shown in place of "Rejected" for a page that is only down."""
    last = None
    if outage.grade and outage.graded_on:
        last = t("labels.outage.last", grade=grade_name(Grade(outage.grade)), day=day(outage.graded_on))
    return chip(join(t("labels.outage.name"), last, between=" "))


def status_chip(status: Status) -> Markup:
    return chip(problem_name(status), tag("code", status), tone="good" if status is Status.OK else "bad")


def flag_chip(flag: Flag) -> Markup:
    return chip(problem_name(flag), tag("code", flag), tone="plain" if flag in MILD else "warn")


def tier_chip(tier: Tier) -> Markup:
    return chip(t(f"labels.tier.{tier}"), tone="info" if tier is Tier.OFFICIAL else "plain")


def subject(about: GroundedFact | Finding) -> str:
    return " · ".join(filter(None, (about.entity, about.field, about.period, about.scope)))


def day(when: date) -> str:
    return format_date(when, "medium" if language() == "en" else "dd/MM/y", locale=language())


def read_day(typed: str, code: str) -> date | None:
    """ISO, or day first in a language that `day` writes so. In English 03/06 could be either month."""
    for form in ("%Y-%m-%d",) if code == "en" else ("%Y-%m-%d", "%d/%m/%Y"):
        with suppress(ValueError):
            return datetime.strptime(typed.strip(), form).date()
    return None


def moment(when: datetime) -> str:
    local = when.astimezone(zone())
    return f"{day(local.date())} {local:%H:%M}"


def zone() -> tzinfo:
    """The browser's time zone: by its name, which knows of summer time, or else by today's offset."""
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        return ZoneInfo(st.context.timezone or "")
    return timezone(timedelta(minutes=-(st.context.timezone_offset or 0)))
