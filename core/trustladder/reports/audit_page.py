"""The audited report itself: each sentence marked by its verdict, with its passage beside it."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date, tzinfo
from functools import lru_cache
from html import escape

from babel.dates import format_date

from trustladder.auditing.outcome import CONTRADICTED, MARKS, Audit, Audited, Check, Support
from trustladder.inputs.cited.lines import LineKind
from trustladder.inputs.cited.report import Block, CitedSentence
from trustladder.messages import say
from trustladder.reports.html import css, page
from trustladder.reports.wording import history_of
from trustladder.rules.snapshot import Access, Snapshot
from trustladder.rules.urls import host_of, source_key, web_address
from trustladder.services import RunInfo
from trustladder.text.layout import Layout
from trustladder.text.span import Span

SIGNS: dict[str, str] = {
    Support.SUPPORTED: "✓",
    CONTRADICTED: "≠",
    Support.UNSUPPORTED: "✗",
    Support.UNCITED: "∅",
    Support.UNVERIFIABLE: "?",
}
_layout = lru_cache(maxsize=64)(Layout)


def audit_page(
    audit: Audit, label: str, language: str, info: RunInfo | None = None, zone: tzinfo | None = None
) -> bytes:
    """One self-contained HTML file. Given its run's `info`, it says so if that is history."""
    view = AuditView(audit, language, zone=zone)
    history = history_of(info, language) if info else None
    banner = f'<p class="history">⚠ {escape(history)}</p>' if history else ""
    title = f"{say('audit.title', language)}: {label}"
    body = f"<h1>{escape(title)}</h1>{banner}{view.overview()}{view.blocks(audit.report.blocks)}"
    return page(title, css("page.css") + css("audit_page.css"), f'<div class="audit">{body}</div>', language)


class AuditView:
    def __init__(
        self,
        audit: Audit,
        language: str,
        desk: Callable[[str], str] | None = None,
        zone: tzinfo | None = None,
    ) -> None:
        """`desk` gives the link at which a fact is reviewed. `zone` is by default the machine's."""
        self._audit, self._language, self._desk, self._zone = audit, language, desk, zone

    def overview(self) -> str:
        counts, sources = self._audit.marks, self._audit.run.snapshots
        cited = {source_key(url) for each in self._audit.sentences.values() for url in each.sentence.urls}
        read = sum(sources[key].access is Access.READ for key in cited)
        tiles = "".join(
            f'<div class="tile {each}"><b>{counts[each]}</b>{self._badge(each)}'
            f"<span>{self._say(f'meaning.{each}')}</span></div>"
            for each in MARKS
        )
        scope = self._say(
            "scope", count=counts.total(), read=read, cited=len(cited), day=self._day(self._audit.run.as_of)
        )
        notes = "".join(f"<p>⚠ {escape(each.say(self._language))}</p>" for each in self._audit.report.notes)
        return f'{notes}<p class="quiet">{scope}</p><div class="tiles">{tiles}</div>'

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "\n".join(
            f'<div class="line {block.kind}"><div class="text">{self._text(block)}</div>'
            f'<div class="notes">{"".join(map(self._note, self._audited(block)))}</div></div>'
            for block in blocks
        )

    def _audited(self, block: Block) -> Iterator[Audited]:
        return (self._audit.sentences[each.number] for each in block.sentences if each.number)

    def _text(self, block: Block) -> str:
        if block.kind in (LineKind.HEADER, LineKind.ROW):
            return self._row(block.sentences[0], "th" if block.kind is LineKind.HEADER else "td")
        words = " ".join(map(self._sentence, block.sentences))
        if block.kind is LineKind.HEADING:
            rank = min(block.level + 1, 5)
            return f"<h{rank}>{words}</h{rank}>"
        if block.kind is LineKind.CODE:
            return f"<pre>{words}</pre>"
        if block.level:
            bullet = f"{escape(block.label)}." if block.label else "•"
            indent = 1.5 * min(block.level, 5)
            return f'<p class="listed" style="margin-left:{indent}em"><i>{bullet}</i>{words}</p>'
        return f"<p>{words}</p>"

    def _sentence(self, sentence: CitedSentence) -> str:
        audited = self._audit.sentences.get(sentence.number)
        return (
            self._marked(sentence.text, audited.mark, sentence.number) if audited else escape(sentence.text)
        )

    def _row(self, row: CitedSentence, tag: str) -> str:
        audited = self._audit.sentences.get(row.number)
        verdicts = {check.graded.fact.id: check.mark for check in audited.checks} if audited else {}
        cells = []
        for column, cell in enumerate(row.parts, 1):
            verdict = verdicts.get(f"{row.number}.{column}") or verdicts.get(str(row.number))
            hosts = ", ".join(dict.fromkeys(map(host_of, cell.urls)))
            cells.append(
                self._marked(cell.text, verdict, row.number) if verdict else escape(cell.text or hosts)
            )
        return f"<table><tr>{''.join(f'<{tag}>{cell}</{tag}>' for cell in cells)}</tr></table>"

    def _marked(self, text: str, verdict: str, number: int) -> str:
        sign = f'<b class="sign" title="{self._say(f"verdict.{verdict}")}">{SIGNS[verdict]}&nbsp;{number}</b>'
        return f'<span class="said {verdict}">{sign}<span>{escape(text)}</span></span>'

    def _badge(self, verdict: str, number: int | None = None) -> str:
        return f'<b class="sign">{SIGNS[verdict]} {number or ""} {self._say(f"verdict.{verdict}")}</b>'

    def _note(self, audited: Audited) -> str:
        sentence, weakest = audited.sentence, audited.weakest
        links = [_link(url) for url in {source_key(url): url for url in sentence.urls}.values()]
        links += [f'<span class="quiet">{self._say("borrowed")}</span>'] * bool(sentence.borrowed)
        if self._desk:
            links.append(
                f'<a class="desk" href="{escape(self._desk(weakest.graded.fact.id))}">{self._say("desk")}</a>'
            )
        alike = len({(check.reason.say(self._language), check.quote) for check in audited.checks}) == 1
        plain = alike and not weakest.quote and not any(check.decision for check in audited.checks)
        checks = [weakest] if plain else audited.checks
        body = "".join(self._check(check, named=len(checks) > 1) for check in checks)
        if corrected := audited.corrected:
            body += f'<p class="offered">{self._say("offered")} <ins>{escape(corrected)}</ins></p>'
        body += "".join(
            f'<p class="unread">⚠ {escape(unread_note(each, self._language))}</p>' for each in audited.unread
        )
        head = " ".join([self._badge(audited.mark, sentence.number), *links])
        return f'<div class="note {audited.mark}"><div class="head">{head}</div>{body}</div>'

    def _check(self, check: Check, named: bool) -> str:
        fact, decision = check.graded.fact, check.decision
        parts = [f'<p><b class="{check.mark} inked">{SIGNS[check.mark]}</b> {escape(fact.value)}</p>'] * named
        if check.verdict is not Support.SUPPORTED or check.graded.ruling:
            parts.append(f"<p>{escape(check.reason.say(self._language))}</p>")
        if check.quote:
            parts.append(f"<blockquote>{self._passage(check)}</blockquote>")
        if decision:
            action = say(f"review.action.{decision.action}", self._language)
            said = (action, decision.by, self._day(decision.at.astimezone(self._zone).date()), decision.note)
            parts.append(f'<p class="decision">{escape(" · ".join(filter(None, said)))}</p>')
        return "".join(parts)

    def _passage(self, check: Check) -> str:
        """The source's own words, with the figures that bear the claim out, or correct it, in bold."""
        verdict = check.graded.verdict
        text = self._audit.run.snapshots[source_key(check.graded.fact.source_url)].text
        figures = sorted(set(verdict.value_at)) if verdict.figures else []
        if check.source_figure and verdict.suggestion:
            figures = [verdict.suggestion.at]
        layout, shown = _layout(text), []
        for passage in verdict.passages:
            if table := layout.table_at(passage.start):  # whole rows, under their headers
                rows = (row for row in table.rows if row.header or row.span.overlaps(passage))
                shown += [" · ".join(_with_bold(text, cell, figures) for cell in row.cells) for row in rows]
            if not (table and table.span.holds(passage)):
                shown.append(_with_bold(text, passage, figures))
        return "<br>".join(dict.fromkeys(shown))

    def _day(self, day: date) -> str:
        return format_date(day, "medium" if self._language == "en" else "dd/MM/y", locale=self._language)

    def _say(self, key: str, **details: object) -> str:
        return escape(say(f"audit.{key}", self._language, **details))


def unread_note(source: Snapshot, language: str) -> str:
    why = source.problem.say(language) if source.problem else ""
    return say("audit.unread", language, host=host_of(source.url), why=why).strip()


def _with_bold(text: str, passage: Span, figures: list[Span]) -> str:
    parts: list[str] = []
    at = passage.start
    for figure in figures:
        if passage.holds(figure) and figure.start >= at:
            parts += (escape(text[at : figure.start]), f"<b>{escape(figure.of(text))}</b>")
            at = figure.end
    return "".join(parts) + escape(text[at : passage.end])


def _link(url: str) -> str:
    address = escape(web_address(url) or "")
    return f'<a href="{address}" target="_blank" rel="noopener noreferrer">{escape(host_of(url))}</a>'
