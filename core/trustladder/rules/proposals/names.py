"""Names that are likely to be one thing's, and those that were joined by themselves."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations, islice

from trustladder.errors import InputError
from trustladder.figures.glossary import unlike
from trustladder.figures.terms import terms_in
from trustladder.rules.cross_check import Meaning
from trustladder.rules.finding import Finding, GradedFact
from trustladder.rules.labels import read_label
from trustladder.rules.name_questions import NameQuestion, Reply, with_reply
from trustladder.rules.policy import NAME_TABLES, Policy
from trustladder.rules.subjects import Subject, entity_key, short_key, subject_of
from trustladder.rules.urls import source_key
from trustladder.text.words import name_key

_MOST_PAIRS = 200  # tried among the findings that share all labels but one


@dataclass(frozen=True)
class SameName:
    question: NameQuestion
    why: str  # "short_form", "same_value", "translation", or "source" for a question from the queue
    examples: tuple[str, ...]  # the ids of facts that show it

    def applied_to(self, policy: Policy) -> Policy:
        with suppress(InputError):  # both have come to have rules of their own
            return with_reply(policy, Reply(self.question, same=True))
        return policy


@dataclass(frozen=True)
class KeptApart:
    """Undoes a merge that the rules made."""

    question: NameQuestion
    examples: tuple[str, ...]

    def applied_to(self, policy: Policy) -> Policy:
        label, ours, theirs = self.question.label, self.question.ours, self.question.theirs
        own = policy.own_name(label, ours)
        rules = policy.named(label).get(own, Policy.blank(label))
        aliases = tuple(each for each in rules.aliases if name_key(each) not in self.question.key[1:])
        theirs = ours if name_key(theirs) == name_key(own) else theirs
        rules = replace(rules, aliases=aliases, distinct=tuple(dict.fromkeys((*rules.distinct, theirs))))
        return policy.with_named(label, {**policy.named(label), own: rules})


def merges(findings: Iterable[Finding], policy: Policy) -> list[KeptApart]:
    """Each pair of names that share a finding although nobody joined them."""
    found: dict[object, KeptApart] = {}
    for finding in findings:
        first = finding.facts[0].fact
        for other in (graded.fact for graded in finding.facts[1:]):
            for label in NAME_TABLES:
                ours, theirs = (getattr(each, label) or "" for each in (first, other))
                if entity_key(ours) != entity_key(theirs):  # else any alias is one that the rules added
                    ours, theirs = policy.own_name(label, ours), policy.own_name(label, theirs)
                if ours and theirs and name_key(ours) != name_key(theirs):
                    question = NameQuestion(label, ours, theirs)
                    found.setdefault(pair_of(question), KeptApart(question, (first.id, other.id)))
    return list(found.values())


def likely_names(findings: Sequence[Finding], policy: Policy) -> list[SameName]:
    verified = [(one, subject_of(_lead(one).fact, policy)) for one in findings if one.sides and one.field]
    found = (*_competitors(findings), *_labels(verified, "field"), *_labels(verified, "scope"))
    return list({pair_of(each.question): each for each in found if _is_open(each.question, policy)}.values())


def pair_of(question: NameQuestion) -> object:
    """Equal whichever name is asked about the other."""
    return question.label, frozenset(question.key[1:])


def _competitors(findings: Sequence[Finding]) -> Iterator[SameName]:
    """ "Notion" and "Notion Labs, Inc.": one is the other without its last or its generic words."""
    named = {entity_key(one.entity): one for one in reversed(findings) if one.entity}
    for key, longer in named.items():
        words = name_key(longer.entity or "").split()
        shorts = (short_key(longer.entity or ""), *("".join(words[:stop]) for stop in range(1, len(words))))
        for shorter in (named[short] for short in dict.fromkeys(shorts) if short != key and short in named):
            question = NameQuestion("entity", shorter.entity or "", longer.entity or "")
            yield SameName(question, "short_form", (shorter.facts[0].fact.id, longer.facts[0].fact.id))


def _labels(verified: Sequence[tuple[Finding, Subject]], label: str) -> Iterator[SameName]:
    """Among findings that differ in that label alone, and that no page gives side by side."""
    alike = defaultdict(list)
    for finding, one in verified:
        if finding.entity and getattr(finding, label):
            rest = one.plan if label == "field" else one.measure
            alike[one.entity, one.period, rest, one.time, one.billing == "year"].append((finding, one))
    for some in alike.values():
        for (ours, one), (theirs, other) in islice(combinations(some, 2), _MOST_PAIRS):
            names = getattr(ours, label), getattr(theirs, label)
            if (one.measure, one.plan) == (other.measure, other.plan) or _pages(ours) & _pages(theirs):
                continue
            if label == "scope" and _is_a_translation(one.plan_name, other.plan_name):
                why = "translation"
            elif _agree(_lead(ours), _lead(theirs)) and not (_exclude(*names) or _narrows(one, other)):
                why = "same_value"
            else:
                continue
            yield SameName(NameQuestion(label, *names), why, (_lead(ours).fact.id, _lead(theirs).fact.id))


def _lead(finding: Finding) -> GradedFact:
    return next(graded for graded in finding.facts if graded.fact.id == finding.sides[0].facts[0])


def _pages(finding: Finding) -> set[str]:
    return {source_key(graded.fact.source_url) for graded in finding.facts}


def _agree(one: GradedFact, other: GradedFact) -> bool:
    """That two things are both free, or both "yes", says nothing."""
    ours, theirs = (Meaning.of(each.fact, each.verdict.figures) for each in (one, other))
    is_telling = any(getattr(figure, "amount", 0) for figure in ours.figures)
    return is_telling and ours.agrees_with(theirs)


def _concepts(name: str) -> frozenset[str]:
    passage = read_label(name)
    return frozenset().union(*(term.concepts for term in terms_in(passage, passage.language)))


def _exclude(one: str, other: str) -> bool:
    ours, theirs = _concepts(one), _concepts(other)
    return any(not unlike(concept).isdisjoint(theirs - ours) for concept in ours - theirs)


def _narrows(one: Subject, other: Subject) -> bool:
    """A "price with antivirus" is not the price, even where the two are equal."""
    fewer, more = sorted(({*each.measure.split(), *each.plan.split()} for each in (one, other)), key=len)
    return fewer < more


def _is_a_translation(one: str, other: str) -> bool:
    return one.isascii() != other.isascii() and not _concepts(one).isdisjoint(_concepts(other))


def _is_open(question: NameQuestion, policy: Policy) -> bool:
    return SameName(question, "", ()).applied_to(policy) != policy
