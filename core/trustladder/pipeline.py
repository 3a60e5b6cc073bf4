"""Facts in, graded run out. The Python interface, the commands and the dashboard all come through here."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any, TypeVar

from trustladder.cores import collecting_seldom, mapper_for
from trustladder.inputs.facts import to_facts
from trustladder.inputs.policy import to_policy
from trustladder.inputs.sources import to_snapshots
from trustladder.judge import open_judge
from trustladder.judge.interface import Judge
from trustladder.judge.verdicts import judge_facts, keeping_flag
from trustladder.messages import message
from trustladder.monitor.weights import weights_in_use
from trustladder.rules.agent_text import noting_agent_text
from trustladder.rules.archived import noting_archive
from trustladder.rules.changed_source import last_read, noting_changes
from trustladder.rules.check import check_facts, stated_figures
from trustladder.rules.cross_check import Meaning, sides_of
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import CheckedFact, CrossCheck, Grade
from trustladder.rules.grading import grade_finding
from trustladder.rules.grouping import findings_among, with_spellings
from trustladder.rules.outage import noting_outage
from trustladder.rules.policy import Policy
from trustladder.rules.snapshot import Access, Snapshot
from trustladder.rules.urls import source_key, web_address
from trustladder.rules.verdict import Status
from trustladder.run import Run
from trustladder.sources.detours import NO_DETOURS, Detours
from trustladder.sources.limits import current_limits

Fact = GroundedFact | Mapping[str, Any]
AnyFact = TypeVar("AnyFact", bound=Fact)
Progress = Callable[[str, int, int], None]  # the stage, how many are done, and of how many
FurtherCheck = Callable[[Sequence[CheckedFact], Mapping[str, Snapshot]], list[CheckedFact]]


@dataclass(frozen=True)
class Earlier:
    """What the same facts, in the same order, were when last checked. New facts may follow them."""

    checked: Sequence[CheckedFact]
    # What they were checked against. None where a quote that is missing now is no change in its source.
    snapshots: Mapping[str, Snapshot] | None = None
    grades: Sequence[Grade] = ()  # theirs after review, which a page that is down now is shown with
    as_of: date | None = None  # the day of those grades


@collecting_seldom()
def verify(
    facts: Iterable[Fact],
    sources: Any = None,
    policy: Policy | Mapping[str, Any] | str | Path | None = None,
    offline: bool = False,
    as_of: date | None = None,
    *,
    judge: str | Judge | None = None,
    allow_private: bool = False,
    render: bool = False,
    archive: bool = False,
    progress: Progress | None = None,
) -> Run:
    """Check facts against their sources, cross-check them and grade them. Nothing is stored.

    `sources` are never fetched: a mapping of URL to text, rows of `url` with `text`, `html` or `file`, or
    the path of a file of such rows. Any other URL is fetched, unless `offline`. `judge` is "local" or "llm"
    for a model's second opinion, which can only flag and lower. With `render`, a page that needs its scripts
    is loaded in a browser. With `archive`, the Wayback Machine is asked for a page that is gone.
    """
    given = to_facts(facts)
    rules, snapshots = with_spellings(to_policy(policy), given), to_snapshots(sources)
    weights_in_use()  # a bad monitor file is refused before anything is fetched or judged
    opened = open_judge(judge) if isinstance(judge, str) else judge
    urls, detours = [fact.source_url for fact in given], Detours(render, archive)
    snapshots |= gather(urls, snapshots, offline, allow_private, progress, detours and detours.seeking(given))
    checked = check(given, snapshots, rules, judge=opened, progress=progress)
    day = as_of.date() if isinstance(as_of, datetime) else as_of or date.today()
    return grade_run(checked, snapshots, rules, day)


@collecting_seldom()
def check(
    facts: Sequence[GroundedFact],
    snapshots: Mapping[str, Snapshot],
    policy: Policy,
    *,
    judge: Judge | None = None,
    further: FurtherCheck | None = None,
    earlier: Earlier | None = None,
    progress: Progress | None = None,
) -> list[CheckedFact]:
    """Each fact with its verdict. This is the only way to one, so no caller can leave a step out.

    `further` is what an audit asks of a quote that a search chose and no agent vouches for.
    """
    longest_quote = current_limits().max_quote_chars  # the rules can't read a setting for themselves
    with mapper_for(len(facts), len(snapshots)) as mapper:
        verifying = progress and partial(progress, "verify")
        verdicts = check_facts(facts, snapshots, policy, verifying, longest_quote, mapper)
    checked = [noting_archive(each, snapshots) for each in map(CheckedFact, facts, verdicts)]
    checked = [noting_agent_text(each, snapshots) for each in checked]
    if judge:
        checked = judge_facts(checked, snapshots, judge, progress and partial(progress, "judge"))
    before = earlier.checked if earlier else ()
    checked[: len(before)] = map(keeping_flag, checked, [last_read(was.verdict) for was in before])
    if further:
        checked = further(checked, snapshots)
    if earlier and earlier.snapshots is not None:
        checked = noting_changes(checked, before, snapshots, earlier.snapshots, policy)
        for place, (was, grade) in enumerate(zip_longest(before, earlier.grades[: len(before)])):
            key = source_key(was.fact.source_url)
            readings = earlier.snapshots.get(key), snapshots.get(key)
            checked[place] = noting_outage(checked[place], was.verdict, readings, grade, earlier.as_of)
    return checked


@collecting_seldom()
def grade_run(
    checked: Sequence[CheckedFact], snapshots: Mapping[str, Snapshot], policy: Policy, as_of: date
) -> Run:
    findings = tuple(
        grade_finding(group, snapshots, policy, as_of) for group in findings_among(checked, policy)
    )
    graded = {each.fact.id: each for finding in findings for each in finding.facts}
    return Run(tuple(graded[each.fact.id] for each in checked), findings, snapshots, policy, as_of)


def verify_fact(fact: Fact, fetched_texts: Mapping[str, str]) -> Status:
    """Layers 1 and 2 for one fact, against texts by URL. Nothing is fetched."""
    [given] = to_facts([fact])
    key = source_key(given.source_url)
    cited = {url: text for url, text in fetched_texts.items() if web_address(url) and source_key(url) == key}
    return check([given], to_snapshots(cited), Policy())[0].verdict.status


def cross_check(facts_same_field: Iterable[AnyFact]) -> tuple[CrossCheck, list[AnyFact]]:
    """Whether the values of facts about one thing agree, and the facts."""
    facts = list(facts_same_field)
    given = [to_facts([fact])[0] for fact in facts]
    sides = sides_of(given, lambda fact: Meaning.of(fact, stated_figures(fact)))
    return CrossCheck.CONFLICT if len(sides) > 1 else CrossCheck.AGREE, facts


def lacking(urls: list[str], supplied: Mapping[str, Snapshot]) -> dict[str, str]:
    """The cited sources that were not supplied: each one's first URL, by its key."""
    cited = {source_key(url): url for each in reversed(urls) if (url := web_address(each))}
    return {key: url for key, url in reversed(cited.items()) if key not in supplied}


def gather(
    urls: list[str],
    supplied: Mapping[str, Snapshot],
    offline: bool,
    allow_private: bool,
    progress: Progress | None,
    detours: Detours = NO_DETOURS,
) -> dict[str, Snapshot]:
    """Snapshots of the cited sources that were not supplied."""
    wanted = lacking(urls, supplied)
    if offline or not wanted:
        problem = message("reasons.source.not_supplied")
        return {
            key: Snapshot(url, url, access=Access.MISSING, problem=problem) for key, url in wanted.items()
        }
    from trustladder.sources.fetch import fetch_all  # httpx is slow to import, and offline runs never need it

    return fetch_all(
        wanted.values(),
        allow_private=allow_private,
        detours=detours,
        progress=progress and partial(progress, "fetch"),
    )
