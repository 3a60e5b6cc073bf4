"""Reading stored pages, then found ones, for the findings that are short of a source."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from trustladder import pipeline
from trustladder.corroborate.candidates import Need, needs_for, needs_of
from trustladder.corroborate.figure_lookup import Reader
from trustladder.corroborate.search import Search, SearchFailed
from trustladder.corroborate.wanted import WantedTerms
from trustladder.extract.ask_model import read_pages, without_doubles
from trustladder.judge.llm import Client
from trustladder.messages import message
from trustladder.pipeline import Progress
from trustladder.rules.evidence import REVIEW_FLAGS
from trustladder.rules.fact import GroundedFact
from trustladder.rules.finding import CheckedFact
from trustladder.rules.grouping import findings_among
from trustladder.rules.snapshot import Route, Snapshot
from trustladder.rules.urls import source_key
from trustladder.rules.verdict import Status
from trustladder.run import Run
from trustladder.sources.fetch import fetch_all
from trustladder.sources.gaps import Gap
from trustladder.text.figures import Quantity

Pages = list[tuple[Snapshot, list[Need]]]  # and what to look for in each


class Inquiry:
    def __init__(self, run: Run, model: Client | None, progress: Progress | None) -> None:
        self._run, self._model, self._progress = run, model, progress
        self.snapshots = dict(run.snapshots)
        self.needs = needs_of(run, self.snapshots)
        self.gaps: list[Gap] = []
        self.set_aside = 0

    def read_stored(self) -> None:
        self._read(
            [
                (page, self.needs)
                for page in self.snapshots.values()
                if not page.problem and page.route is not Route.AGENT
            ]
        )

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
        """Code reads first. The model is asked only for what code found nothing about in a page."""
        facts: list[GroundedFact] = []
        read: Pages = []
        for done, (page, needs) in enumerate(pages):
            self._report(done, len(pages))
            if named := list(needs_for(page, needs, self._run.policy)):
                read.append((page, named))
                reader = Reader(page, self._run.policy, self._run.as_of)
                for need in named:
                    self._report(done, len(pages))  # a long page takes a while, and the job may be cancelled
                    found = reader.facts(need.wordings, need.terms)
                    facts += found if found and need.is_independent(page) else ()
        self._add(facts, read)
        if self._model:
            left = [(page, [need for need in needs if need.is_independent(page)]) for page, needs in read]
            self._add(self._ask(self._model, left), left)

    def _report(self, done: int, total: int) -> None:
        if self._progress:
            self._progress("read", done, total)

    def _ask(self, model: Client, pages: Pages) -> list[GroundedFact]:
        """The best sources come first, since the calls may run out."""
        pages = [(page, needs) for page, needs in pages if needs]
        pages.sort(key=lambda pair: min(need.rank(pair[0].final_url) for need in pair[1]))
        asked = [
            (page, list(dict.fromkeys(need.subject for need in needs if self._may_ask(need))))
            for page, needs in pages
        ]
        facts, gaps = read_pages(asked, model, self._run.policy, self._progress)
        self.gaps += gaps
        return facts

    def _add(self, facts: Sequence[GroundedFact], asked: Pages) -> None:
        """Each is checked, and goes to the finding that it will be graded in, if that one asked its page."""
        if not facts:
            return
        policy = self._run.policy
        cited = {key: self.snapshots[key] for key in (source_key(fact.source_url) for fact in facts)}
        new = without_doubles(pipeline.check(facts, cited, policy, progress=self._progress), policy)
        earlier = [CheckedFact(each.fact, each.verdict) for each in self._run.facts]
        askers = {
            (page.url, each.fact.id): n for page, needs in asked for n in needs for each in n.finding.facts
        }
        for group in findings_among([*earlier, *new], policy):
            for each in (each for each in group if not each.fact.id):
                need = askers.get((each.fact.source_url, group[0].fact.id))
                if need and _is_sound(each, need):
                    need.add(each)
                else:
                    self.set_aside += 1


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
        and need.terms.admits(WantedTerms.of(checked.fact, checked.verdict.figures, need.policy))
    )
