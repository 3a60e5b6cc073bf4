"""What a price is for, in words: "per user, per month, billed yearly"."""

from dataclasses import replace

from trustladder.languages import catalogue
from trustladder.messages import say
from trustladder.rules.comparison.entries import PriceTerms, terms_of
from trustladder.rules.finding import Finding
from trustladder.rules.policy import Policy
from trustladder.rules.subjects import subject_of


def in_words(terms: PriceTerms, language: str) -> str:
    units = [*sorted(terms.per), *filter(None, [terms.time])]
    known = catalogue(language)
    said = [say("brief.terms.per", language, unit=known.get(f"brief.unit.{each}", each)) for each in units]
    if terms.billing and not terms.billing == terms.time == "year":
        said.append(known.get(f"brief.terms.billed_{terms.billing}") or terms.billing)
    return ", ".join(said)


def unnamed_terms(finding: Finding, policy: Policy, language: str) -> str:
    """The terms of a recurring price that its labels leave out. Two findings may differ in nothing else."""
    named = subject_of(replace(finding.facts[0].fact, value=""), policy)
    if not named.is_price or not ((terms := terms_of(finding, policy)).time or terms.billing):
        return ""
    time = None if terms.time == named.time else terms.time
    billing = None if terms.billing == named.billing else terms.billing
    return in_words(PriceTerms(time, terms.per - named.units, billing), language)
