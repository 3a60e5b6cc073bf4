"""An unknown name is one question for all the facts that share it, and its answer goes into the policy."""

from dataclasses import dataclass, replace

from trustladder.errors import InputError
from trustladder.messages import Message, message
from trustladder.rules.evidence import REVIEW_FLAGS
from trustladder.rules.finding import CheckedFact, GradedFact
from trustladder.rules.policy import NAME_TABLES, NamePolicy, Policy
from trustladder.rules.verdict import Binding, Flag, Result
from trustladder.text.words import name_key


@dataclass(frozen=True, slots=True)
class NameQuestion:
    """Is the source's name, `theirs`, a name for the fact's, `ours`?"""

    label: str  # "entity", "field" or "scope"
    ours: str
    theirs: str

    @property
    def key(self) -> tuple[str, str, str]:
        return self.label, name_key(self.ours), name_key(self.theirs)

    def answer_in(self, policy: Policy) -> bool | None:
        """None where the policy does not say."""
        theirs = name_key(self.theirs)
        if theirs in map(name_key, policy.names_of(self.label, self.ours)):
            return True
        return False if theirs in map(name_key, policy.distinct_from(self.label, self.ours)) else None


@dataclass(frozen=True, slots=True)
class Reply:
    """A reviewer's answer to a question."""

    question: NameQuestion
    same: bool

    @property
    def said(self) -> Message:
        key = "same" if self.same else "distinct"
        return message(f"review.reply.{key}", theirs=self.question.theirs, ours=self.question.ours)


def question_in(binding: Binding) -> NameQuestion | None:
    is_a_name = binding.label in NAME_TABLES and name_key(binding.ours) and name_key(binding.theirs or "")
    if binding.is_a_question and binding.theirs and is_a_name:
        return NameQuestion(binding.label, " ".join(binding.ours.split()), " ".join(binding.theirs.split()))
    return None


def questions_of(checked: CheckedFact | GradedFact, policy: Policy) -> list[NameQuestion]:
    """Those that the policy leaves open: none once a person has ruled on it, or its quote has gone."""
    if checked.ruling or checked.verdict.last_seen:
        return []
    raised = filter(None, map(question_in, checked.verdict.binding))
    return [question for question in raised if question.answer_in(policy) is None]


def has_only_questions(graded: GradedFact, policy: Policy) -> bool:
    """Answering them would leave a reviewer nothing to decide about this fact."""
    in_doubt = sum(each.result is not Result.CONFIRMED for each in graded.binding)
    is_only_unconfirmed = REVIEW_FLAGS.intersection(graded.flags) == {Flag.UNCONFIRMED}
    return is_only_unconfirmed and 0 < in_doubt == len(questions_of(graded, policy))


def with_reply(policy: Policy, reply: Reply) -> Policy:
    """Yes makes the two names one thing's; No lists theirs as distinct."""
    question, label = reply.question, reply.question.label
    if question.answer_in(policy) is not None:
        return policy
    named, blank = dict(policy.named(label)), Policy.blank(label)
    ours, theirs = policy.own_name(label, question.ours), policy.own_name(label, question.theirs)
    if not reply.same:
        rules = named.get(ours, blank)
        named[ours] = replace(rules, distinct=(*rules.distinct, question.theirs))
        return policy.with_named(label, named)
    if theirs in named and (ours not in named or _has_rules(named[theirs], blank)):
        ours, theirs = theirs, ours  # the name that the policy knows better stays its own
    kept, joined = named.get(ours, blank), named.pop(theirs, blank)
    if _has_rules(joined, blank):  # a slip would make one rival's site official for another
        raise InputError(message("review.refused.both_have_rules", one=ours, other=theirs))
    named[ours] = replace(
        kept, aliases=(*kept.aliases, theirs, *joined.aliases), distinct=(*kept.distinct, *joined.distinct)
    )
    return policy.with_named(label, named)


def _has_rules(rules: NamePolicy, blank: NamePolicy) -> bool:
    """Apart from its names."""
    return replace(rules, aliases=(), distinct=()) != blank
