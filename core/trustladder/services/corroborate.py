"""Extending a study with the facts that other sources add."""

from dataclasses import dataclass, replace

from trustladder.corroborate.candidates import has_unheard_page
from trustladder.corroborate.search import Search
from trustladder.corroborate.second_sources import Inquiry
from trustladder.extract.ask_model import AskedAbout
from trustladder.judge.llm import Client
from trustladder.messages import say
from trustladder.pipeline import Progress
from trustladder.rules.finding import Finding, GradedFact
from trustladder.rules.review.settlements import wording
from trustladder.rules.review.studies import Step
from trustladder.rules.urls import source_key
from trustladder.services.regrade import Extension, extend_study
from trustladder.services.runs import load_run, newest_of
from trustladder.sources.gaps import Gap
from trustladder.store import Store
from trustladder.store.run_summaries import run_info


@dataclass(frozen=True)
class Addition:
    subject: AskedAbout
    fact: GradedFact
    before: Finding
    after: Finding

    @property
    def agrees(self) -> bool:
        """Whether it agrees with a value that the finding already had."""
        earlier = {each.fact.id for each in self.before.facts}
        return any(self.fact.fact.id in side.facts and earlier & set(side.facts) for side in self.after.sides)


@dataclass(frozen=True)
class Corroboration:
    run_id: int  # the earlier run itself, when nothing was added
    short: int  # findings that lacked a source
    added: tuple[Addition, ...]
    set_aside: int  # readings that code did not bear out, or that were about something else
    gaps: tuple[Gap, ...]

    def say(self, language: str) -> str:
        if not self.short:
            return say("corroborate.none_short", language)
        counts = {"short": self.short, "added": len(self.added), "set_aside": self.set_aside}
        sentences = [
            say(f"corroborate.{key}", language, count=n, run=self.run_id) for key, n in counts.items() if n
        ]
        return " ".join(sentences if self.added else [*sentences, say("corroborate.nothing", language)])


def could_gain(store: Store, run_id: int) -> bool:
    """Whether a finding is short of a source, and a stored page that names its competitor could be one."""
    return has_unheard_page(load_run(store, run_id))


def corroborate(
    store: Store,
    run_id: int | None,
    model: Client | None,
    search: Search | None,
    *,
    pages: int = 5,
    allow_private: bool = False,
    progress: Progress | None = None,
) -> Corroboration:
    """What is found makes a new run, with the earlier facts, decisions and recommendations.

    `pages` is the most that are fetched for one finding.
    """
    info = run_info(store, newest_of(store, run_id))
    run = load_run(store, info.id)
    inquiry = Inquiry(run, model, progress)
    inquiry.read_stored()
    if search:
        inquiry.read_found(search, pages, allow_private)

    new = [(need, replace(each.fact, id="")) for need in inquiry.needs for each in need.added]
    nothing = Corroboration(info.id, len(inquiry.needs), (), inquiry.set_aside, tuple(inquiry.gaps))
    if not new:
        return nothing
    facts = [fact for _, fact in new]
    keys = {source_key(fact.source_url) for fact in facts}.difference(run.snapshots)
    cited = {key: inquiry.snapshots[key] for key in sorted(keys)}
    new_id = extend_study(
        store, info.id, Extension(Step.CORROBORATION, facts=facts, sources=cited), progress=progress
    )
    findings = load_run(store, new_id).findings
    now = {wording(each.fact): (each, one) for one in findings for each in one.facts}
    found = ((need, now[words]) for need, fact in new if (words := wording(fact)) in now)
    added = tuple(Addition(need.subject, graded, need.finding, after) for need, (graded, after) in found)
    return replace(nothing, run_id=new_id, added=added)
