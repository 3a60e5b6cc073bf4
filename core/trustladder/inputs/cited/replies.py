"""What a provider's answer adds to the report read from its text: its list of sources, and their excerpts."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from heapq import nlargest
from html import unescape
from itertools import count
from urllib.parse import quote

from trustladder.inputs.cited.borrowing import MOST_BORROWED
from trustladder.inputs.cited.lines import LineKind, ReportLine, link
from trustladder.inputs.cited.report import CitedReport, CitedSentence, Part
from trustladder.inputs.replies.answer import ReplyAnswer
from trustladder.messages import message
from trustladder.text.clean import clean

_JOINS = re.compile(r" · |\n|\.{3}|…|(?<=[.!?]) (?=[^\W\d])")
_MOST_HINTS = 3  # for a sentence and a page
_MOST_PIECES = 200  # of a page's excerpts
_SHORTEST, _LONGEST = 3, 40  # words of a piece


def source_lines(answer: ReplyAnswer) -> Iterator[ReportLine]:
    """The entries that the answer's numbers call on."""
    for number, source in answer.listed.items():
        if source.is_a_page:
            title = " ".join(clean(source.title).split())
            yield ReportLine(
                LineKind.PARAGRAPH, (f"[{number}] {link(source.url, title or clean(source.url))}",)
            )


def with_sources(report: CitedReport, answer: ReplyAnswer) -> CitedReport:
    """With a hint from each excerpt. Where no sentence cites anything, the answer's sources cover all."""
    pieces: dict[str, dict[str, None]] = defaultdict(dict)
    for source in answer.sources:
        pieces[clean(source.url).strip()] |= dict.fromkeys(_pieces(source.excerpt))
    is_bare = 0 < len(pieces) <= MOST_BORROWED and not any(each.is_cited for _, each in report.audited())

    def completed(sentence: CitedSentence) -> CitedSentence:
        if is_bare and sentence.number:
            sentence = replace(sentence, borrowed=(Part("", tuple(pieces)),))
        hints = ((url, _fragment(sentence.text, [*pieces.get(url, ())])) for url in sentence.urls)
        return replace(sentence, hints={url: hint for url, hint in hints if hint})

    blocks = (replace(block, sentences=tuple(map(completed, block.sentences))) for block in report.blocks)
    return CitedReport(tuple(blocks), tuple(dict.fromkeys((*report.references, *pieces))))


def joined(reports: list[CitedReport], answers: list[ReplyAnswer], name: str) -> CitedReport:
    """One report of several, with a note for each answer that did not come to its end."""
    numbers = count(1)
    blocks = (
        replace(
            block,
            sentences=tuple(replace(each, number=each.number and next(numbers)) for each in block.sentences),
        )
        for report in reports
        for block in report.blocks
    )
    # A paused answer goes on in the next reply.
    endings = [each.ending for each in answers if each.ending != "paused" or each is answers[-1]]
    return CitedReport(
        tuple(blocks),
        tuple(dict.fromkeys(url for report in reports for url in report.references)),
        tuple(message(f"replies.{each}", file=name) for each in dict.fromkeys(endings) if each != "whole"),
    )


def _pieces(excerpt: str) -> Iterator[str]:
    """An excerpt joins passages, and may be cut off inside its last word."""
    whole = re.sub(r"(?<!\S)\S*(?:\.{3}|…)\s*\Z", "", clean(unescape(excerpt)))
    for piece in _JOINS.split(whole):
        if len(words := piece.strip("#*- ").split()) >= _SHORTEST:
            yield " ".join(words[:_LONGEST])


def _fragment(sentence: str, pieces: list[str]) -> str:
    """The text fragment of the pieces that share most words with the sentence."""
    words = set(re.findall(r"\w+", sentence.lower()))
    best = nlargest(
        _MOST_HINTS,
        pieces[:_MOST_PIECES],
        key=lambda each: len(words & set(re.findall(r"\w+", each.lower()))),
    )
    return "&".join(f"text={quote(piece, safe='').replace('-', '%2D')}" for piece in best)
