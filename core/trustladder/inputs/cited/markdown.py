"""A Markdown report as HTML, so that one reader serves both."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from trustladder.inputs.cited.lines import NUMBER_PREFIX, any_of

_WHOLE_FENCE = re.compile(r"\A\s*(`{3,9})(?:markdown|md)?\n(.*)\n\1\s*\Z", re.DOTALL)
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n)+---\n")
# Text pasted from a web page has no-break spaces, before which Markdown sees no heading or list.
_BLOCK_MARK = re.compile(r"^[ \xa0]*+(?:#{1,6}|[-*+>]|\d{1,3}[.)])[ \xa0]", re.MULTILINE)
_OPENS_A_LINE = re.compile(
    rf"\[[\w^-]{{1,30}}\](?::| +\S|$)|\d{{1,3}}(?:[.)]| -) |[•–] |{any_of('lists')}(?::|$)"
    rf"|{NUMBER_PREFIX}\d{{1,3}}:|##\d{{1,3}}\$\$:? \w|\(?ID: ?\d{{1,3}}\)? \w"
)
_FORMATTING = re.compile(
    r"</?(?:a|b|br|i|u|s|p|em|del|sup|sub|img|div|span|small|strong|cite|center|details|summary|ul|ol|li|h\d"
    r"|table|thead|tbody|tr|td|th|script|style)\b|<!--",
    re.IGNORECASE,
)


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        return url  # as the report wrote it


# "[1]: URL" is left to our own references: CommonMark would read "[1][2]" as one link.
_PARSER = _Parser("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
_PARSER.disable(["reference", "code"])


def as_html(markdown: str) -> str:
    markdown = _BLOCK_MARK.sub(lambda mark: mark[0].replace("\xa0", " "), markdown)
    fenced = _WHOLE_FENCE.match(markdown)
    tokens = _PARSER.parse(_FRONT_MATTER.sub("", fenced[2] if fenced else markdown))
    for token in tokens:
        if token.type == "list_item_open" and token.info:
            token.attrSet("value", token.info)  # a list of references may skip numbers
        _mend(token.children or [])
    return str(_PARSER.renderer.render(tokens, _PARSER.options, {}))


def _mend(inline: list[Token]) -> None:
    """A reference keeps its own line, where a wrapped sentence does not; and "<title>" in prose is a word."""
    for place, token in enumerate(inline):
        if token.type == "softbreak":
            following = "".join(each.content for each in inline[place + 1 : place + 5])
            before = inline[place - 1].content.rstrip()
            if _OPENS_A_LINE.match(following) or before.endswith(":") or re.match("https?://", following):
                token.type = "hardbreak"
        elif token.type == "html_inline" and not _FORMATTING.match(token.content):
            token.type = "text"
