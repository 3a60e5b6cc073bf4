"""What a careful reader turns to: what people decided, what was rejected, and every quote."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from trustladder import services
from trustladder.reports.binding import doubted_labels
from trustladder.reports.blocks import Block, Cell, Heading, Section, Style, TableBlock, Text, cell
from trustladder.reports.wording import MOST_NAMED, ReportWording, muted, strong
from trustladder.rules.derived.working import formula_lines
from trustladder.rules.finding import CheckedFact, GradedFact
from trustladder.rules.review.decisions import VERIFY_AGAIN
from trustladder.services.reviewed_facts import as_first_verified


def sections(words: ReportWording) -> list[Section]:
    report = words.report
    return [
        words.section("decisions", report.decisions, _decisions, appendix=True),
        words.section("rejected", report.findings.facts(rejected=True), _rejected, appendix=True),
        words.section("evidence", report.facts, evidence, appendix=True),
    ]


def evidence(words: ReportWording, facts: Sequence[GradedFact]) -> Iterator[Block]:
    report = words.report
    for number, of_finding in groupby(facts, lambda graded: report.findings.number(graded.fact.id)):
        finding = report.findings.recall(number)
        title = strong(f"[{number}] {words.subject(finding)}")
        yield Heading([title, *words.standing(finding), *words.support(finding)], number)
        rows = [
            [
                cell(strong(graded.fact.value), [*words.standing(graded), _id(words, graded)]),
                cell(_quote(graded), words.source(graded, whole_url=True)),
                cell(
                    words.status(graded),
                    words.flags(graded.flags),
                    *map(muted, formula_lines(graded.verdict, words.language)),
                    *doubted_labels(words, graded),
                    *words.fact_marks(graded),
                ),
            ]
            for graded in of_finding
        ]
        yield TableBlock(words.columns(value=20, quote_and_source=50, machine=30), rows)


def _rejected(words: ReportWording, facts: Sequence[GradedFact]) -> Iterator[Block]:
    rows = [
        [
            words.named(words.report.finding_of(graded.fact.id)),
            cell(graded.fact.value, _id(words, graded)),
            cell(
                None if graded.ruling else words.status(graded),
                graded.reason.say(words.language),
                *words.fact_marks(graded),
            ),
            cell(words.source(graded)),
        ]
        for graded in facts
    ]
    yield TableBlock(words.columns(finding=20, claimed=14, why=42, source=24), rows)


def _decisions(words: ReportWording, decisions: Sequence[services.Decision]) -> Iterator[Block]:
    ids = {id for each in decisions for id in each.facts[:MOST_NAMED]}
    numbers = words.report.findings.numbers(ids, anywhere=True)
    first = as_first_verified(words.report.store, words.report.info.id, ids)
    touched = words.report.findings.numbered(list(set(numbers.values())))
    facts = {graded.fact.id: graded for finding in touched for graded in finding.facts}

    def row(decision: services.Decision) -> list[Cell]:
        # The present verdict of a fact that was verified again is not the one that the reviewer saw.
        then = first if decision.action in VERIFY_AGAIN else facts
        named = [then[fact_id] for fact_id in decision.facts[:MOST_NAMED]]
        findings = {words.report.findings.number(graded.fact.id): None for graded in named}
        details = [
            words(f"edit.{name}", before=before, after=after)
            for name, (before, after) in decision.edits.items()
        ]
        if decision.action is services.Action.SETTLE:
            details.append(words("picked", value=decision.picked) if decision.picked else words("kept_all"))
        if decision.carried_from is not None:
            details.append(words("carried", run=str(decision.carried_from)))
        values = ([Text(graded.fact.value), _id(words, graded)] for graded in named)
        verdicts = {graded.verdict.status: words.status(graded) for graded in named}
        flags = {flag: None for graded in named for flag in graded.verdict.flags}
        return [
            [part for number in findings for part in words.named(words.report.findings.recall(number))],
            cell(*values, words.more(decision.facts)),
            cell(*verdicts.values(), words.flags(flags)),
            cell(words.decision(decision), *map(muted, details)),
        ]

    yield TableBlock(
        words.columns(finding=20, claimed=20, machine=25, decision=35), list(map(row, decisions))
    )


def _id(words: ReportWording, graded: GradedFact | CheckedFact) -> Text:
    return muted(words("fact", id=graded.fact.id))


def _quote(graded: GradedFact) -> Text | None:
    quote = graded.fact.quote.strip()
    return Text(f"“{quote}”", Style.QUOTE) if quote else None
