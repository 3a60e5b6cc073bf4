"""Pages that answer 200 and are not the page: "not found" notices, walls and empty script shells."""

import re
from urllib.parse import urlsplit

from trustladder.rules.urls import source_key, web_address
from trustladder.sources.page import Missing, SourceProblem, Unreadable
from trustladder.sources.phrases import folded, phrases

_LONGEST = 1500  # characters, menus aside; a page that says more is a real one
_SHORT = 600
_KINDS: dict[str, type[SourceProblem]] = {"missing": Missing, "blocked": Unreadable, "sign_in": Unreadable}
_TITLE_PARTS = re.compile(r" [-–—·•»]+ |\||::")
_SENTENCE_ENDS = re.compile(r"(?<=[.!?]) |\n")
_QUOTED = re.compile(r'["“‘«][^"“”‘«»\n]{1,200}["”»]')
# The languages and countries that name a site's editions. Other pairs, such as /ir or /hr, name a section.
_EDITIONS = (
    "ar|au|br|ca|cn|cs|da|de|el|en|es|fi|fr|gb|hk|hu|id|in|it|ja|jp|km|ko|kr|lo|ms|mx|nl|no|nz|ph|pl|pt|ro|ru"
    "|sg|sv|th|tr|tw|uk|us|vi|vn|zh"
)
_HOME = re.compile(
    rf"(/({_EDITIONS})([-_][a-z][a-z])?)?"
    r"(/(index|default|home|homepage|trang-chu)(\.\w{3,4})?)?/*",
    re.IGNORECASE,
)
_ERROR_PATH = re.compile(r"/((error|loi)[-_]?)?(404|(page-?)?not-?found)(\.\w{3,4})?/?$", re.IGNORECASE)
_SIGN_IN_PATH = re.compile(r"/(log-?in|sign[-_]?in|dang-?nhap|\w*consent)(\.\w{3,4})?/?$", re.IGNORECASE)
# Gemini cites through addresses of its own, which stand for any page and stop working after a while.
_STAND_IN = re.compile(r"https?://vertexaisearch\.cloud\.google\.com(:\d+)?/grounding-api-redirect/")


def check_status(status: int, final_url: str = "") -> None:
    if status in (400, 404, 410) and _STAND_IN.match(final_url):
        raise Unreadable("replies.expired")
    if status in (404, 410):
        raise Missing("not_found", status=status)
    if status in (401, 402, 403, 407, 429, 451):
        raise Unreadable("refused", status=status)
    if status == 206:  # we never ask for a part, and one would make honest quotes look altered
        raise Unreadable("partial")
    if not 200 <= status < 300:
        raise Unreadable("server_error", status=status)


def check_redirect(url: str, final_url: str) -> None:
    if source_key(url) == source_key(final_url):
        return
    cited, final = (urlsplit(web_address(address) or "") for address in (url, final_url))
    if cited.path.rstrip("/") == final.path.rstrip("/"):
        return
    if _ERROR_PATH.search(final.path):
        raise Missing("missing")
    if _SIGN_IN_PATH.search(final.path) and not _SIGN_IN_PATH.search(cited.path):
        raise Unreadable("sign_in")
    names_a_page = re.search(r"(^|&)(p|id|page_id)=\d", final.query)
    is_deep = not (_HOME.fullmatch(cited.path) or _STAND_IN.match(url))
    if _HOME.fullmatch(final.path) and is_deep and not names_a_page:
        raise Missing("sent_home")


def check_content(content: str, title: str = "", headline: str = "", *, has_scripts: bool = False) -> None:
    """`content` is the page's text without its menus, header and footer."""
    headings = [folded(part) for part in (*_TITLE_PARTS.split(title[:300]), headline[:300]) if part]
    if len(content) > _LONGEST:
        # Error pages may go on to list other articles; a real page is seldom called only "Page not found".
        if _is_only("missing_heading", folded(headline[:300])) and phrases("missing_sentence").search(
            _QUOTED.sub("", folded(content[:_LONGEST]))
        ):
            raise Missing("missing")
        return
    text = folded(content).strip()
    sentences = [sentence for sentence in _SENTENCE_ENDS.split(_QUOTED.sub("", text)) if sentence.strip()]
    # A page that states a price or a share has something to quote, whatever else it says.
    has_figure = phrases("figure").search(text)
    for kind, problem in _KINDS.items():
        titled = any(_is_only(f"{kind}_heading", heading) for heading in headings)
        opens = kind != "sign_in" and bool(sentences) and _is_only(f"{kind}_heading", sentences[0])
        rest = [sentence for sentence in sentences if not phrases(f"{kind}_sentence").search(sentence)]
        says = len(rest) < len(sentences)
        if (titled or opens) and (says or (len(text) < _SHORT and not has_figure)):
            raise problem(kind)
        if says and not has_figure and _says_little(rest):
            raise problem(kind)
    if phrases("script_sentence").search(text) and len(text) < 200 and not re.search(r"\d", text):
        raise Unreadable("script_shell")
    if has_scripts and not re.search(r"\d", text) and len(text.split()) < 4:
        raise Unreadable("script_shell")
    if not text:
        raise Unreadable("empty")


def _is_only(kind: str, heading: str) -> bool:
    rest, found = phrases(kind).subn("", heading)
    return bool(found) and not re.search(r"\w", phrases("error_words").sub("", rest))


def _says_little(sentences: list[str]) -> bool:
    """No more than a notice's apology and advice, with no number that someone might quote."""
    text = " ".join(sentences)
    return len(text) < 250 and not re.search(r"(?<![\w.:-])(?!40[134]\b|(19|20)\d\d\b)\d[\d.,]* [a-z]", text)
