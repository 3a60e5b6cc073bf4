"""What `verify` and `demo` tell a person about a run, and what to do next."""

import re
from collections import Counter
from collections.abc import Iterator
from heapq import nlargest
from textwrap import fill

from trustladder.messages import DEFAULT_LANGUAGE, say
from trustladder.monitor.suspicion import suspicion
from trustladder.reports.blocks import one_line
from trustladder.rules.finding import Grade
from trustladder.rules.review.studies import Step
from trustladder.rules.verdict import Flag, Status
from trustladder.run import Run
from trustladder.services import RunInfo

MOST_SUSPICIOUS = 3
WIDTH = 100


def summary(run: Run, info: RunInfo, language: str) -> str:
    return "\n".join(_lines(run, info, language))


def next_steps(info: RunInfo, db: str | None, language: str) -> str:
    """Commands that can be pasted. `db` is the database, unless it is the default one."""
    where = f' --db "{db}"' if db and re.search(r"[^\w./:-]", db) else f" --db {db}" if db else ""
    in_language = "" if language == DEFAULT_LANGUAGE else f" --lang {language}"
    steps = [("report", f"report {info.id} --out report.html{in_language}")]
    if _may_gain_a_source(info):
        steps.insert(0, ("corroborate", f"corroborate {info.id} --stored{in_language}"))
    if info.open:
        steps.insert(0, ("review", "dashboard"))
    return "\n".join(
        f"{say(f'cli.next.{step}', language, count=info.open)}\n  trustladder {command}{where}"
        for step, command in steps
    )


def _may_gain_a_source(info: RunInfo) -> bool:
    """After new facts or pages, while a verified fact is below High."""
    is_verification = info.step in (Step.START, Step.ADDITION, Step.RECHECK)
    return is_verification and any(info.grades.get(grade) for grade in (Grade.MEDIUM, Grade.LOW))


def _lines(run: Run, info: RunInfo, language: str) -> Iterator[str]:
    def said(key: str, **details: object) -> str:
        return say(f"cli.summary.{key}", language, **details)

    yield said("run", run=info.id, label=one_line(info.study), count=info.facts, day=run.as_of)
    yield f"\n  {'':<12}{said('facts'):>9}{said('findings'):>10}"
    findings = Counter(finding.grade for finding in run.findings)
    for grade in Grade:
        label, meaning = say(f"labels.grade.{grade}", language), say(f"report.meaning.{grade}", language)
        yield f"  {label:<12}{info.grades.get(grade, 0):>9}{findings[grade]:>10}   {meaning}"

    counts = Counter(code for graded in run.facts for code in (graded.verdict.status, *graded.flags))
    codes = [("status", code) for code in Status if code is not Status.OK] + [("flag", code) for code in Flag]
    if found := [(kind, code) for kind, code in codes if counts[code]]:
        yield f"\n{said('found')}"
        for kind, code in found:
            yield f"  {counts[code]:>6}  {say(f'labels.{kind}.{code}', language)} ({code})"

    flagged = [graded for graded in run.facts if graded.needs_review]
    if worst := nlargest(MOST_SUSPICIOUS, flagged, key=lambda graded: suspicion(graded.scores)):
        yield f"\n{said('suspicious')}"
        for graded in worst:
            fact = graded.fact
            names = (say("report.fact", language, id=fact.id), fact.entity, fact.field, fact.value)
            yield _wrapped(" · ".join(filter(None, names)), "  ", lines=1)
            yield _wrapped(graded.reason.say(language), "    ", lines=3)
    if len(flagged) > 1 and info.open not in (0, len(flagged)):
        yield f"\n{said('flagged', facts=len(flagged), count=info.open)}"

    if info.carried:
        yield f"\n{said('carried', count=info.carried)}"
    if info.wants_policy:
        yield f"\n{said('policy')}"


def _wrapped(text: str, indent: str, lines: int) -> str:
    return fill(
        one_line(text),
        WIDTH,
        initial_indent=indent,
        subsequent_indent=indent,
        max_lines=lines,
        placeholder="…",
    )
