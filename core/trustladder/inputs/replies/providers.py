"""Each provider's reply to its answers. Keys are in snake_case here, and nulls are gone."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any

from pydantic import BaseModel

from trustladder.inputs.replies.answer import Ending, ReplyAnswer, ReplySource

_ENDINGS: dict[str, Ending] = {
    **dict.fromkeys(("", "stop", "end_turn", "stop_sequence", "completed"), "whole"),
    **dict.fromkeys(("length", "max_tokens", "model_context_window_exceeded", "incomplete"), "cut_off"),
    **dict.fromkeys(("pause_turn", "tool_use", "tool_calls", "function_call", "in_progress"), "paused"),
}
# Of two characters before an offset and one after: between words, and better still between sentences.
_EDGES = (re.compile(r"(?:\W.|.\W)\Z", re.DOTALL), re.compile(r"[.!?)\]】]\s|\n|[.\[(【]\Z"))
_THOUGHTS = ("thinking", "redacted_thinking", "reasoning")


class _Citation(BaseModel):
    """An annotation, a citation or a search result."""

    url_citation: "_Citation | None" = None  # Chat nests what Responses keeps flat
    id: int | str = ""
    url: str = ""
    uri: str = ""
    source: str = ""
    title: str = ""
    document_title: str = ""
    filename: str = ""
    cited_text: str = ""
    content: str = ""
    snippet: str = ""
    index: int = 0
    start_index: int = 0
    end_index: int = 0

    def cites(self) -> ReplySource:
        title = self.title or self.document_title or self.filename
        return ReplySource(
            self.url or self.uri or self.source, title, self.cited_text or self.content or self.snippet
        )


class _Text(BaseModel):
    type: str = "text"
    text: str = ""
    thought: bool = False
    annotations: list[_Citation] = []
    citations: list[_Citation] = []


class _Message(BaseModel):
    content: str | list[_Text] = ""
    annotations: list[_Citation] = []


class _Choice(BaseModel):
    message: _Message
    finish_reason: str = ""


class _Chat(BaseModel):
    """OpenAI's Chat, Perplexity and OpenRouter."""

    choices: list[_Choice]
    citations: list[str] = []
    search_results: list[_Citation] = []

    def answers(self) -> Iterator[ReplyAnswer]:
        found = {each.url: each.cites() for each in self.search_results}
        listed = [found.get(url, ReplySource(url)) for url in self.citations] or [
            each.cites() for each in self.search_results
        ]
        for choice in self.choices:
            said, answer = choice.message.content, ReplyAnswer(ending=_ending(choice.finish_reason))
            if not isinstance(said, str):
                said = "".join(each.text for each in said if each.type == "text")
            _add_annotated(answer, said, choice.message.annotations)
            # OpenRouter passes Perplexity's list on as annotations with no place.
            has_places = any((each.url_citation or each).end_index for each in choice.message.annotations)
            answer.listed = dict(enumerate(listed or ([] if has_places else answer.unplaced), 1))
            yield answer


class _Item(BaseModel):
    type: str
    role: str = "assistant"
    phase: str = ""
    content: Any = None
    results: Any = None


class _Texts(BaseModel):
    content: list[_Text] = []


class _Results(BaseModel):
    results: list[_Citation] = []


class _Response(BaseModel):
    """OpenAI's Responses, and Perplexity's Agent API."""

    output: list[_Item]
    status: str = ""

    def answers(self) -> Iterator[ReplyAnswer]:
        answer, steps = ReplyAnswer(ending=_ending(self.status)), list[_Text | None]()
        for item in self.output:
            if item.type == "search_results":
                results = _Results(results=item.results or []).results
                answer.listed |= {each.id: each.cites() for each in results if isinstance(each.id, int)}
            if item.type == "message" and item.role == "assistant" and item.phase != "commentary":
                steps += (each for each in _Texts(content=item.content or []).content if each.text)
            elif item.type not in (*_THOUGHTS, "message", "search_results"):
                steps.append(None)
        for run in _without_chatter(steps):
            for part in run:
                _add_annotated(answer, part.text, part.annotations)
                answer.text += "\n\n"
        yield answer


class _Block(_Text):
    content: Any = None  # a tool's result


class _Anthropic(BaseModel):
    content: list[_Block]
    stop_reason: str = ""

    def answers(self) -> Iterator[ReplyAnswer]:
        answer = ReplyAnswer(ending=_ending(self.stop_reason))
        fetched = {  # a fetched page is cited as a document, by its title
            str(page.get("title")): str(result.get("url", ""))
            for result in (block.content for block in self.content)
            if isinstance(result, dict) and isinstance(page := result.get("content"), dict)
        }
        steps = [each if each.type == "text" else None for each in self.content if each.type not in _THOUGHTS]
        for run in _without_chatter(steps):
            for block in run:  # cut anywhere, even inside a sentence
                start, answer.text = len(answer.text), answer.text + block.text
                for each in block.citations:
                    each.url = each.url or fetched.get(each.document_title, "")
                    answer.cited.append((start, len(answer.text), each.cites()))
            answer.text += "\n\n"
        yield answer


class _Segment(BaseModel):
    text: str = ""
    part_index: int = 0
    start_index: int = 0
    end_index: int = 0


class _Support(BaseModel):
    segment: _Segment = _Segment()
    grounding_chunk_indices: list[int] = []


class _Chunk(BaseModel):
    web: _Citation | None = None
    retrieved_context: _Citation = _Citation()


class _Grounding(BaseModel):
    grounding_chunks: list[_Chunk] = []
    grounding_supports: list[_Support] = []


class _Parts(BaseModel):
    parts: list[_Text] = []


class _Candidate(BaseModel):
    content: _Parts = _Parts()
    finish_reason: str = ""
    grounding_metadata: _Grounding = _Grounding()


class _Gemini(BaseModel):
    candidates: list[_Candidate]

    def answers(self) -> Iterator[ReplyAnswer]:
        for candidate in self.candidates:
            grounding, texts = candidate.grounding_metadata, _said(candidate.content.parts)
            sources = [(each.web or each.retrieved_context).cites() for each in grounding.grounding_chunks]
            answer = ReplyAnswer("".join(texts), unplaced=sources, ending=_ending(candidate.finish_reason))
            for support in grounding.grounding_supports:
                if span := _place_of(support.segment, texts):
                    known = (n for n in support.grounding_chunk_indices if 0 <= n < len(sources))
                    answer.cited += [(*span, sources[n]) for n in known]
            yield answer


def reader_of(value: object) -> Callable[[Any], _Chat | _Response | _Anthropic | _Gemini] | None:
    """What reads this reply, by its shape. None for any other JSON."""

    def lists(key: str, *inner: str) -> bool:
        items = value.get(key) if isinstance(value, dict) else None
        return isinstance(items, list) and any(
            isinstance(item, dict) and not item.keys().isdisjoint(inner) for item in items[:1]
        )

    if not isinstance(value, dict) or "quote" in value:  # a fact may have a column of any name
        return None
    if lists("choices", "message"):
        return _Chat.model_validate
    if lists("candidates", "content", "finishReason", "finish_reason"):
        return _Gemini.model_validate
    if "output" in value and (
        value.get("object") == "response" or (lists("output", "type") and "model" in value)
    ):
        return _Response.model_validate
    if isinstance(value.get("content"), list) and value.get("role") == "assistant":
        return _Anthropic.model_validate
    return None


def _ending(reason: str) -> Ending:
    return _ENDINGS.get(reason.lower().rpartition(".")[2], "stopped")  # "FinishReason.STOP" too


def _said(parts: list[_Text]) -> list[str]:
    return ["" if part.thought else part.text for part in parts]


def _without_chatter(steps: Iterable[_Text | None]) -> Iterator[list[_Text]]:
    """The runs of text between calls of tools (None): the closing one, and any other that cites something."""
    runs = [list(filter(None, run)) for _, run in groupby(steps, key=lambda step: step is None)]
    return (run for run in runs if run is runs[-1] or any(each.citations or each.annotations for each in run))


def _add_annotated(answer: ReplyAnswer, text: str, annotations: list[_Citation]) -> None:
    before, answer.text = len(answer.text), answer.text + text
    for each in (each.url_citation or each for each in annotations):
        source, last = each.cites(), each.end_index or each.index
        start, end = _in_characters(text, each.start_index if each.end_index else last, last)
        # Most often the span is a link to the page, which is read like any other link.
        is_a_link = source.url and source.url.partition("?")[0] in text[max(0, start - 50) : end + 50]
        if is_a_link or not 0 <= start <= end <= len(text) or not end:
            answer.unplaced.append(source)
        else:
            answer.cited.append((before + start, before + end, source))


def _in_characters(text: str, start: int, end: int) -> tuple[int, int]:
    """Offsets count characters, or an emoji as two, as JavaScript does: whichever falls between words."""
    if text.isascii():
        return start, end
    wide, padded = text.encode("utf-16-le"), f"\n\n{text}\n"
    first, last = (len(wide[: 2 * at].decode("utf-16-le", "ignore")) for at in (start, end))

    def fit(span: tuple[int, int]) -> tuple[bool, int]:
        edges = (padded[at : at + 3] for at in span)
        return span[1] <= len(text), sum(bool(edge.search(each)) for each in edges for edge in _EDGES)

    return max((start, end), (first, last), key=fit)


def _place_of(segment: _Segment, texts: list[str]) -> tuple[int, int] | None:
    """Gemini counts the bytes of one part. Where they do not give the segment's words, the words count."""
    whole, before = "".join(texts), "".join(texts[: segment.part_index])
    rest = whole[len(before) :].encode()
    start, end = (
        len(before) + len(rest[:at].decode(errors="ignore"))
        for at in (segment.start_index, segment.end_index)
    )
    if not segment.text or whole[start:end] == segment.text:
        return (start, end) if start < end else None
    places = (found.span() for found in re.finditer(re.escape(segment.text), whole))
    return min(places, key=lambda span: abs(span[0] - start), default=None)
