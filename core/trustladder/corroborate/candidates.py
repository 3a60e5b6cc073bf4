"""A finding that is short of a source, and which pages could be one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from trustladder.corroborate.wanted import Wanted, WantedTerms, wordings
from trustladder.extract.ask_model import AskedAbout, other_names
from trustladder.rules.check import stated_figures
from trustladder.rules.cross_check import Meaning
from trustladder.rules.evidence import Evidence, evidence_from
from trustladder.rules.finding import CheckedFact, Finding, Grade
from trustladder.rules.grading import grade_finding
from trustladder.rules.independence import voices
from trustladder.rules.labels import read_label
from trustladder.rules.policy import EntityPolicy, Policy, Tier
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import host_of, source_key
from trustladder.rules.verdict import Status, Verdict
from trustladder.run import Run
from trustladder.text.clean import clean
from trustladder.text.figures import Quantity, agree
from trustladder.text.language import listed_in
from trustladder.text.phrases import Phrases
from trustladder.text.words import Words, name_key

_COMPANY_WORDS = Phrases((word, None) for word in listed_in("company_words"))


def is_short(finding: Finding) -> bool:
    """It names what to look for and has a verified value, but is not yet HIGH."""
    named = name_key(finding.entity or "") and name_key(finding.field or "")
    return bool(named and finding.sides) and finding.grade is not Grade.HIGH


@dataclass(eq=False)
class Need:
    finding: Finding
    snapshots: Mapping[str, Snapshot]
    policy: Policy
    as_of: date

    def __post_init__(self) -> None:
        one = self.finding
        self.subject = AskedAbout(one.entity or "", one.field or "", one.period or "", one.scope or "")
        self.added: list[CheckedFact] = []
        self._earlier = [CheckedFact(each.fact, each.verdict, each.ruling) for each in one.facts]
        counted = {id for side in one.sides for id in side.facts}
        self._counted = [each for each in self._earlier if each.fact.id in counted]

    @property
    def is_met(self) -> bool:
        checked = [*self._earlier, *self.added]
        return grade_finding(checked, self.snapshots, self.policy, self.as_of).grade is Grade.HIGH

    @property
    def quantity(self) -> Quantity | None:
        """The figure that it has so far, when its value is just one."""
        figures = self._counted[0].verdict.figures
        return figures[0] if len(figures) == 1 and isinstance(figures[0], Quantity) else None

    @cached_property
    def terms(self) -> WantedTerms:
        """Those of its fact that states the most."""
        stated = (WantedTerms.of(each.fact, each.verdict.figures, self.policy) for each in self._counted)
        return max(stated, key=lambda terms: terms.stated)

    @cached_property
    def wordings(self) -> list[Wanted]:
        """What code asks a page. Nothing where the labels alone would pick the same amount again."""
        return [] if self.gives_its_value_away else wordings(self._counted, self.terms, self.policy)

    @cached_property
    def gives_its_value_away(self) -> bool:
        """Whether asking would tell the answer, as the scope "gói 99k" does for a price."""
        aliases = [name for names in other_names(self.subject, self.policy).values() for name in names]
        given = [name for each in self._counted for name in (each.fact.field, each.fact.scope)]
        labels = [label for label in (*self.subject, *aliases, *given) if label]
        told = [hit.meaning for label in labels for hit in read_label(label).figures]
        for each in self._counted:
            figures = (*each.verdict.figures, *stated_figures(each.fact))
            if any(agree(one, other) for one in figures for other in told):
                return True
            if not figures and any(f" {name_key(each.fact.value)} " in f" {name_key(n)} " for n in labels):
                return True
        return False

    @property
    def unheard_sites(self) -> list[str]:
        """The entity's own, while it has no source on any of them."""
        official = self.policy.entities.get(self.subject.entity, EntityPolicy()).official
        return list(dict.fromkeys(host_of(site) for site in official if self.may_add(site) and host_of(site)))

    def add(self, checked: CheckedFact) -> None:
        """Unless its page has already given that value, under another wording."""
        meaning = Meaning.of(checked.fact, checked.verdict.figures)
        same_page = (each for each in self.added if each.fact.source_url == checked.fact.source_url)
        if not any(meaning.agrees_with(Meaning.of(each.fact, each.verdict.figures)) for each in same_page):
            self.added.append(checked)

    def rank(self, url: str) -> int:
        """Official first, then press."""
        return list(Tier).index(self.policy.tier(url, self.subject.entity))

    def best_of(self, urls: Iterable[str], most: int) -> list[str]:
        distinct = {source_key(url): url for url in urls if self.may_add(url)}
        return sorted(distinct.values(), key=self.rank)[:most]

    def may_add(self, url: str) -> bool:
        """Going by its address. A page that a fact already cites has been heard, even if it was rejected."""
        if any(source_key(each.fact.source_url) == source_key(url) for each in (*self._earlier, *self.added)):
            return False
        owners = self.policy.owners_of(url)
        return all(
            owners.isdisjoint(self.policy.owners_of(each.snapshot.final_url)) for each in self._heard()
        )

    def is_independent(self, page: Snapshot) -> bool:
        """Now that it has been read: it may have been a redirect, a reprint or a press release."""
        if not (self.may_add(page.url) and self.may_add(page.final_url)):
            return False
        blank = CheckedFact(self.subject.fact(page.url), Verdict(Status.OK, ()))
        newcomer = evidence_from(blank, page, self.policy, self.as_of)
        return [newcomer] in voices([*self._heard(), newcomer], self.policy)

    def _heard(self) -> list[Evidence]:
        pages = ((each, self.snapshots.get(source_key(each.fact.source_url))) for each in self._counted)
        return [evidence_from(each, page, self.policy, self.as_of) for each, page in pages if page]


def needs_of(run: Run, snapshots: Mapping[str, Snapshot]) -> list[Need]:
    return [Need(one, snapshots, run.policy, run.as_of) for one in run.findings if is_short(one)]


def needs_for(page: Snapshot, needs: Sequence[Need], policy: Policy) -> Iterator[Need]:
    """Those that a page could be one more source for: it is their competitor's, or names it."""
    names, owners = PageNames(page), policy.site_of(page.final_url)
    for need in needs:
        spellings = {each.fact.entity or "" for each in need.finding.facts}
        is_its_own = any(policy.entity_name(each) in owners for each in spellings)
        is_named = is_its_own or any(name in names for each in spellings for name in names_of(each, policy))
        if is_named and need.may_add(page.url) and need.may_add(page.final_url):
            yield need


def has_unheard_page(run: Run) -> bool:
    """Whether a stored page could be a source that a finding lacks. No figure is read to tell."""
    needs = needs_of(run, run.snapshots)
    pages = (page for page in run.snapshots.values() if not page.problem) if needs else ()
    return any(need.wordings for page in pages for need in needs_for(page, needs, run.policy))


class PageNames:
    def __init__(self, page: Snapshot) -> None:
        self._page = page
        self._known: dict[str, bool] = {}

    def __contains__(self, name: str) -> bool:
        """`name` is one of `names_of`."""
        if name not in self._known:
            self._known[name] = f" {name} " in self._words
        return self._known[name]

    @cached_property
    def _words(self) -> str:
        return " ".join(["", *Words(clean(self._page.title or "")).bases, *Words(self._page.text).bases, ""])


def names_of(entity: str, policy: Policy) -> Iterator[str]:
    """Each of its names in bare words, without those of any company: "moc lan" for "Siêu thị Mộc Lan"."""
    for words in map(read_label, policy.names_of("entity", entity)):
        generic = {at for hit in _COMPANY_WORDS.find(words, loosely=True) for at in hit.tokens}
        own = [at for at in range(len(words)) if at not in generic]
        short = " ".join(words.bases[own[0] : own[-1] + 1]) if own else ""
        # "Công ty 565" is not every 565.
        yield short if len(short) > 2 and any(map(str.isalpha, short)) else " ".join(words.bases)
