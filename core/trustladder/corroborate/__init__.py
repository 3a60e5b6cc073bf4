"""Looking for the sources that a stored run's findings lack: among its snapshots, then on the web."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from trustladder import pipeline, review
from trustladder.corroborate.candidates import Need, is_short
from trustladder.corroborate.plain import PlainReader
from trustladder.corroborate.search import Search, SearchFailed
from trustladder.extract.asking import Gap, Subject, read_pages, without_doubles
from trustladder.judge.llm import Client
from trustladder.messages import message, say
from trustladder.pipeline import Progress
from trustladder.rules.evidence import REVIEW_FLAGS
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import CheckedFact, Finding, GradedFact
from trustladder.rules.grading import finding_key
from trustladder.rules.guards.subject import entity_unnamed
from trustladder.rules.known import Known
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Status
from trustladder.run import Run
from trustladder.sources.fetch import fetch_all
from trustladder.store import Store
from trustladder.text.figures import Quantity
from trustladder.text.page import Page

Pages = list[tuple[Snapshot, list[Need]]]  # and what to look for in each


@dataclass(frozen=True)
class Addition:
    subject: Subject
    fact: GradedFact
    before: Finding
    after: Finding

    @property
    def agrees(self) -> bool:
        """With a value that the finding already had."""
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
    info = review.run_info(store, run_id)
    run = review.load_run(store, info.id)
    inquiry = _Inquiry(run, model, progress)
    inquiry.read_stored()
    if search:
        inquiry.read_found(search, pages, allow_private)

    taken = {each.fact.id for each in run.facts}
    ids = (id for id in map(str, count(len(taken) + 1)) if id not in taken)
    new = [(need, replace(each.fact, id=next(ids))) for need in inquiry.needs for each in need.added]
    nothing = Corroboration(info.id, len(inquiry.needs), (), inquiry.set_aside, tuple(inquiry.gaps))
    if not new:
        return nothing
    facts = [fact for _, fact in new]
    cited = {key: inquiry.snapshots[key] for key in (source_key(fact.source_url) for fact in facts)}
    new_id = review.regrade(store, info.id, run.policy, added=facts, sources=cited, progress=progress)
    now = {each.fact.id: (each, one) for one in review.load_run(store, new_id).findings for each in one.facts}
    added = tuple(
        Addition(need.subject, now[fact.id][0], need.finding, now[fact.id][1]) for need, fact in new
    )
    return replace(nothing, run_id=new_id, added=added)


class _Inquiry:
    def __init__(self, run: Run, model: Client | None, progress: Progress | None) -> None:
        self._run, self._model, self._progress = run, model, progress
        self._known = Known.of((each.fact for each in run.facts), run.policy)
        self.snapshots = dict(run.snapshots)
        self.needs = [
            Need(one, self.snapshots, run.policy, run.as_of) for one in run.findings if is_short(one)
        ]
        self.gaps: list[Gap] = []
        self.set_aside = 0

    def read_stored(self) -> None:
        self._read([(page, self.needs) for page in self.snapshots.values() if not page.problem])

    def read_found(self, search: Search, most: int, allow_private: bool) -> None:
        urls: dict[str, str] = {}
        wanted_by: dict[str, list[Need]] = defaultdict(list)
        for need, results in self._search(search):
            # A stored snapshot is never replaced, since verdicts and decisions rest on it.
            new = [url for url in results if source_key(url) not in self.snapshots]
            failed = [url for url in results if url not in new and self.snapshots[source_key(url)].problem]
            for url in (*need.best_of(new, most), *need.best_of(failed, most)):
                urls.setdefault(source_key(url), url)
                wanted_by[source_key(url)].append(need)
        self.snapshots |= fetch_all(
            [url for key, url in urls.items() if key not in self.snapshots],
            allow_private=allow_private,
            obey_robots=True,
            progress=self._progress and partial(self._progress, "fetch"),
        )
        pages = [(self.snapshots[key], needs) for key, needs in wanted_by.items()]
        self.gaps += [Gap(page.url, page.problem) for page, _ in pages if page.problem]
        self._read([(page, needs) for page, needs in pages if not page.problem])

    def _search(self, search: Search) -> Iterator[tuple[Need, list[str]]]:
        needs = [need for need in self.needs if not need.is_met and self._may_ask(need)]
        failed: dict[str, Gap] = {}  # one for each cause
        for done, need in enumerate(needs):
            if self._progress:
                self._progress("search", done, len(needs))
            query, urls = " ".join(filter(None, need.subject)), []
            try:
                if sites := need.unheard_sites:
                    urls += search.urls(query, sites)
                urls += search.urls(query)
            except SearchFailed as failure:
                earlier = failed.get(failure.message.key)
                where = f"{earlier.where}; {need.subject}" if earlier else str(need.subject)
                failed[failure.message.key] = Gap(where, failure.message, wording="corroborate.not_sought")
            yield need, urls
        self.gaps += failed.values()

    def _may_ask(self, need: Need) -> bool:
        if not need.gives_its_value_away:
            return True
        gap = Gap(str(need.subject), message("corroborate.gives_away"), wording="corroborate.not_sought")
        if gap not in self.gaps:
            self.gaps.append(gap)
        return False

    def _read(self, pages: Pages) -> None:
        pages = [(page, named) for page, needs in pages if (named := self._named_in(page, needs))]
        pages.sort(key=lambda pair: min(need.rank(pair[0].final_url) for need in pair[1]))
        if self._model:
            pages = [
                (page, [n for n in needs if n.is_independent(page) and self._may_ask(n)])
                for page, needs in pages
            ]
            asked = [(page, [need.subject for need in needs]) for page, needs in pages]
            facts, gaps = read_pages(asked, self._model, self._run.policy, self._progress)
            self.gaps += gaps
        else:
            facts = list(self._read_plainly(pages))
        cited = {key: self.snapshots[key] for key in (source_key(fact.source_url) for fact in facts)}
        verdicts = pipeline.check(facts, cited, self._run.policy, self._known)
        asked_of = {page.url: needs for page, needs in pages}
        for each in without_doubles(map(CheckedFact, facts, verdicts), self._run.policy):
            key = finding_key(each.fact, self._run.policy)
            need = next((need for need in asked_of[each.fact.source_url] if need.key == key), None)
            if need and _is_sound(each, need):
                need.added.append(each)
            else:
                self.set_aside += 1

    def _named_in(self, snapshot: Snapshot, needs: list[Need]) -> list[Need]:
        page, named = Page(snapshot.text), self._run.policy.site_of(snapshot.final_url)
        for entity, need in {need.subject.entity: need for need in needs}.items():
            if not entity_unnamed(need.subject.fact(""), page, snapshot.title, self._known):
                named.add(entity)
        return [need for need in needs if need.subject.entity in named]

    def _read_plainly(self, pages: Pages) -> Iterator[GroundedFact]:
        for done, (page, needs) in enumerate(pages):
            if self._progress:
                self._progress("read", done, len(pages))
            reader = PlainReader(page, self._known)
            for need in needs:
                fact = need.quantity and reader.fact(need.subject, need.quantity)
                if fact and need.is_independent(page):
                    yield fact


def _is_sound(checked: CheckedFact, need: Need) -> bool:
    """A fact that we add must not be one more to review. Nor can another currency agree or disagree."""
    figures = (need.quantity, *checked.verdict.figures[:1])
    currencies = {
        each.unit
        for each in figures
        if isinstance(each, Quantity) and each.unit_kind == "currency" and each.amount
    }
    return (
        checked.verdict.status is Status.OK
        and REVIEW_FLAGS.isdisjoint(checked.verdict.flags)
        and len(currencies) < 2
    )
