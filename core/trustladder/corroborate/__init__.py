"""Looking for the sources that a stored run's findings lack: among its snapshots, then on the web."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from trustladder import review
from trustladder.corroborate.candidates import Need, is_short
from trustladder.corroborate.plain import PlainReader
from trustladder.corroborate.search import Search, SearchFailed
from trustladder.extract.asking import Gap, Subject, read_pages, without_doubles
from trustladder.judge.llm import Client
from trustladder.messages import message, say
from trustladder.pipeline import Progress
from trustladder.rules.check import check_facts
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

PAGES = 5  # fetched for each finding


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
    pages: int = PAGES,
    allow_private: bool = False,
    progress: Progress | None = None,
) -> Corroboration:
    """What is found makes a new run, with the earlier facts, decisions and recommendations."""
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
        needs = [need for need in self.needs if not need.is_met and self._may_ask(need)]
        wanted: dict[str, tuple[str, list[Need]]] = {}
        failed: dict[str, Gap] = {}
        for done, need in enumerate(needs):
            if self._progress:
                self._progress("search", done, len(needs))
            query, urls = " ".join(filter(None, need.subject)), []
            try:
                for sites in (*filter(None, [need.unheard_sites]), ()):
                    urls += search.urls(query, sites)
            except SearchFailed as failure:
                earlier = failed.get(failure.message.key)
                where = f"{earlier.where}; {need.subject}" if earlier else str(need.subject)
                failed[failure.message.key] = Gap(where, failure.message)
            # A stored snapshot is never replaced: verdicts and decisions rest on it.
            for url in need.best_of((url for url in urls if source_key(url) not in self.snapshots), most):
                wanted.setdefault(source_key(url), (url, []))[1].append(need)
        fetched = fetch_all(
            (url for url, _ in wanted.values()),
            allow_private=allow_private,
            obey_robots=True,
            progress=self._progress and partial(self._progress, "fetch"),
        )
        self.snapshots |= fetched
        self.gaps += [
            *failed.values(),
            *(Gap(page.url, page.problem) for page in fetched.values() if page.problem),
        ]
        self._read([(page, wanted[key][1]) for key, page in fetched.items() if not page.problem])

    def _may_ask(self, need: Need) -> bool:
        if not need.gives_its_value_away:
            return True
        if (gap := Gap(str(need.subject), message("corroborate.gives_away"))) not in self.gaps:
            self.gaps.append(gap)
        return False

    def _read(self, pages: Sequence[tuple[Snapshot, list[Need]]]) -> None:
        pages = [(page, fitting) for page, needs in pages if (fitting := self._may_speak_to(page, needs))]
        pages.sort(key=lambda pair: min(need.rank(pair[0].final_url) for need in pair[1]))
        if self._model:
            asked = [(page, [need.subject for need in needs if self._may_ask(need)]) for page, needs in pages]
            facts, gaps = read_pages(asked, self._model, self._run.policy, self._progress)
            self.gaps += gaps
        else:
            facts = list(self._read_plainly(pages))
        cited = {key: self.snapshots[key] for key in (source_key(fact.source_url) for fact in facts)}
        verdicts = check_facts(facts, cited, self._run.policy, self._known)
        asked_of = {
            (page.url, finding_key(need.subject.fact(""), self._run.policy)): need
            for page, needs in pages
            for need in needs
        }
        for each in without_doubles(map(CheckedFact, facts, verdicts), self._run.policy):
            need = asked_of.get((each.fact.source_url, finding_key(each.fact, self._run.policy)))
            if need and _is_sound(each, need):
                need.added.append(each)
            else:
                self.set_aside += 1

    def _may_speak_to(self, snapshot: Snapshot, needs: list[Need]) -> list[Need]:
        page, owners = Page(snapshot.text), self._run.policy.site_of(snapshot.final_url)
        return [
            need
            for need in needs
            if (
                need.subject.entity in owners
                or not entity_unnamed(need.subject.fact(""), page, snapshot.title, self._known)
            )
            and need.is_independent(snapshot)
        ]

    def _read_plainly(self, pages: Sequence[tuple[Snapshot, list[Need]]]) -> Iterator[GroundedFact]:
        for done, (page, needs) in enumerate(pages):
            if self._progress:
                self._progress("read", done, len(pages))
            reader = PlainReader(page, self._known)
            yield from filter(
                None, (reader.fact(need.subject, need.quantity) for need in needs if need.quantity)
            )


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
