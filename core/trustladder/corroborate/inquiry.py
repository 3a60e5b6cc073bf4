"""Reading stored pages, then found ones, for the findings that are short of a source."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from trustladder import pipeline
from trustladder.corroborate.candidates import Need, is_short
from trustladder.corroborate.names import Known
from trustladder.corroborate.plain import PlainReader
from trustladder.corroborate.search import Search, SearchFailed
from trustladder.extract.asking import read_pages, without_doubles
from trustladder.judge.llm import Client
from trustladder.messages import message
from trustladder.pipeline import Progress
from trustladder.rules.evidence import REVIEW_FLAGS
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import CheckedFact
from trustladder.rules.grouping import finding_key
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Status
from trustladder.run import Run
from trustladder.sources.fetch import fetch_all
from trustladder.sources.gaps import Gap
from trustladder.text.figures import Quantity
from trustladder.text.page import Page

Pages = list[tuple[Snapshot, list[Need]]]  # and what to look for in each


class Inquiry:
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
        checked = pipeline.check(facts, cited, self._run.policy)
        asked_of = {page.url: needs for page, needs in pages}
        for each in without_doubles(checked, self._run.policy):
            key = finding_key(each.fact, self._run.policy)
            need = next((need for need in asked_of[each.fact.source_url] if need.key == key), None)
            if need and _is_sound(each, need):
                need.added.append(each)
            else:
                self.set_aside += 1

    def _named_in(self, snapshot: Snapshot, needs: list[Need]) -> list[Need]:
        texts = [Page(snapshot.text), Page(snapshot.title or "")]
        named = self._run.policy.site_of(snapshot.final_url)
        for entity in {need.subject.entity for need in needs}:
            if any(self._known.is_named_in(entity, text) for text in texts):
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
