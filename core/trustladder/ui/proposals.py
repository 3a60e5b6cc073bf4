"""One proposal of the Set-up page: what it says, its evidence, and what it would do to the grades."""

from collections.abc import Mapping
from textwrap import shorten

from markupsafe import Markup

from trustladder.rules.finding import Grade, GradedFact
from trustladder.rules.proposals.dates import SourceDate
from trustladder.rules.proposals.names import KeptApart
from trustladder.rules.proposals.sites import OwnSite
from trustladder.rules.urls import host_of
from trustladder.services.set_up import Preview, Proposal
from trustladder.ui import labels
from trustladder.ui.markup import chip, join, link, muted, tag
from trustladder.ui.session import item_url, t

_LONGEST_QUOTE = 160


def described(proposal: Proposal, run_id: int, facts: Mapping[str, GradedFact]) -> Markup:
    """`facts` are by id."""
    if isinstance(proposal, OwnSite):
        says = join(
            link(f"https://{proposal.site}", proposal.site),
            " ",
            t("set_up.site.says", entity=proposal.entity),
        )
        warning = None if proposal.is_exact else chip(t("set_up.site.resembles"), tone="warn")
        cited = t("set_up.site.cited", hosts=", ".join(proposal.hosts))
        return _lines(
            join(says, warning, between=" "),
            join(cited, proposal.title and tag("q", proposal.title), between=" · "),
        )
    if isinstance(proposal, SourceDate):
        why = "written" if proposal.words else "server" if proposal.day else "none"
        return _lines(
            link(proposal.url),
            join(t(f"set_up.date.{why}"), proposal.words and tag("q", proposal.words), between=" "),
        )
    question = proposal.question
    key = "apart" if isinstance(proposal, KeptApart) else "asks" if proposal.why == "source" else "says"
    says = join(
        chip(t(f"labels.label.{question.label}")),
        " ",
        t(f"set_up.name.{key}", theirs=question.theirs, ours=question.ours),
    )
    if isinstance(proposal, KeptApart):
        return _lines(says)
    return _lines(
        says, t(f"set_up.name.{proposal.why}"), *(_example(run_id, facts[id]) for id in proposal.examples)
    )


def effect(preview: Preview | None) -> Markup:
    if preview is None:
        return muted(t("set_up.effect.too_many"))
    moves = (
        join(t(f"set_up.effect.{way}", count=counts[grade]), " ", labels.grade_chip(grade))
        for way, counts in (("rise", preview.rise), ("fall", preview.fall))
        for grade in Grade
        if counts[grade]
    )
    others = (
        t(f"set_up.effect.{'more' if count > 0 else 'fewer'}_{name}", count=abs(count))
        for name, count in (("conflicts", preview.conflicts), ("to_review", preview.to_review))
        if count
    )
    return join(*moves, *others, between=" · ") or muted(t("set_up.effect.none"))


def _example(run_id: int, graded: GradedFact) -> Markup:
    fact = graded.fact
    value = tag("a", labels.subject(fact), ": ", fact.value, href=item_url(run_id, fact.id))
    quote = tag("q", shorten(fact.quote, _LONGEST_QUOTE, placeholder=" …"))
    return join(value, quote, host_of(fact.source_url), between=" · ")


def _lines(first: Markup, *evidence: object) -> Markup:
    return join(tag("div", tag("b", first)), *(tag("div", muted(line)) for line in evidence))
