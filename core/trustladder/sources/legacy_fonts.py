"""Vietnamese typed in a VNI or TCVN3 font, which draws its letters in the places of Western ones.

Fonts are often renamed or set by a style sheet, so the words decide: text is converted when that turns
nonsense into Vietnamese syllables. It must come before `clean`, which would drop some of those characters.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_TCVN3 = str.maketrans(
    "µ¶·¸¹¨»¼½¾Æ©ÇÈÉÊË®ÌÎÏÐÑªÒÓÔÕÖ×ØÜÝÞßáâãä«åæçèé¬êëìíîïñòóô\xadõö÷øùúûüýþ¡¢£¤¥¦§\u03bc",
    "àảãáạăằẳẵắặâầẩẫấậđèẻẽéẹêềểễếệìỉĩíịòỏõóọôồổỗốộơờởỡớợùủũúụưừửữứựỳỷỹýỵĂÂÊÔƠƯĐà",
)
# TCVN3 has its ư in the place of the soft hyphen, which a PDF gives as a hyphen or a minus.
_DASH_IN_A_WORD = re.compile(
    r"(?<![\w®-])[b-df-hk-np-tvx®§]{1,3}[-−](?![\d-])|(?<!\S)[-−](?=[¬ê-î]|u\b)", re.I
)
_VNI_LETTERS = str.maketrans("ôöñæóòîÔÖÑÆÓÒÎ", "ơưđỉĩịỵƠƯĐỈĨỊỴ")
_TONES = ("\u0301", "\u0300", "\u0309", "\u0303", "\u0323")
_VNI_MARKS = {
    key: shape + tone
    for shape, keys in (("", "ùøûõï"), ("\u0302", "áàåãäâ"), ("\u0306", "éèúüëê"))
    for key, tone in zip(keys, (*_TONES, ""), strict=False)
}
_VNI_MARKED = re.compile("(?<=[aeouyơư])[ùøûõï]|(?<=[aeo])[áàåãäâ]|(?<=a)[éèúüëê]", re.IGNORECASE)

_FONT_NAME = re.compile(r"VNI[- ]|\.Vn[A-Z]|\bVn(?:Time|Arial)")
_ONLY_IN_UNICODE = re.compile("[ĂăĐđĨĩŨũƠơƯư\u1ea0-\u1ef9\u0300-\u0323]")
_WORD = re.compile("[A-Za-z¡-ÿ\u03bc]+")
_SYLLABLE = re.compile(
    "(?:ngh?|[cgknpt]h|tr|gi|qu|[bcdđghklmnrstvx])?"
    "(?:(?:o?[aăe]|u?[âêy]|u?yê|iê|uô|ươ|[ioôơuư])(?:ch|n[gh]|[cmnpt])?"
    "|o?a[ioy]|[aâêiư]u|u?ây|o?eo|[iuư]a|[iy]êu|[oôơuư]i|uôi|ươ[iu]|uy[au]|uơ)"
)
_ENOUGH_WORDS, _ENOUGH_SHARE, _WORDS_SAMPLED = 3, 0.75, 3000


def in_unicode(runs: Sequence[str], fonts: str = "") -> list[str]:
    """The runs of one document, each set in a single font. `fonts` is any text that names its fonts."""
    doubtful = {run: _words(run) for run in runs if not run.isascii() and not _ONLY_IN_UNICODE.search(run)}
    odd = set(
        [word for words in doubtful.values() for word in words if not _is_syllable(word)][:_WORDS_SAMPLED]
    )
    convert, mended = max(
        ((each, {word for word in odd if _is_syllable(each(word))}) for each in (_from_vni, _from_tcvn3)),
        key=lambda tried: len(tried[1]),
    )
    if not mended or len(mended) < _ENOUGH_SHARE * len(odd):
        return list(runs)
    if len(mended) < _ENOUGH_WORDS and not _FONT_NAME.search(fonts):
        return list(runs)
    # "Giá" is a word in Unicode and another in TCVN3: such a run follows the most of its document.
    is_mostly_legacy = sum(len(run) for run in runs if _ONLY_IN_UNICODE.search(run)) < sum(map(len, doubtful))

    def is_legacy(words: list[str]) -> bool:
        if any(not _is_syllable(word) and _is_syllable(convert(word)) for word in words):
            return True
        return is_mostly_legacy and all(_is_syllable(convert(word)) for word in words)

    def converted(run: str) -> str:
        is_an_amount = re.search(r"\d ?[®ñ]|VN[§Ñ]", run)
        return convert(run) if is_an_amount or (doubtful[run] and is_legacy(doubtful[run])) else run

    return [converted(run) if run in doubtful else run for run in runs]


def convert_tree(root: "Element", markup: str) -> None:
    places = [
        (element, side, text)
        for element in root.iter()
        for side, text in (("text", element.text), ("tail", element.tail))
        if text and not text.isascii() and (side == "tail" or element.tag not in ("script", "style"))
    ]
    for (element, side, text), new in zip(
        places, in_unicode([each[2] for each in places], markup), strict=True
    ):
        if new != text:
            setattr(element, side, new)


def _words(run: str) -> list[str]:
    return [word for word in _WORD.findall(run) if len(word) > 1 and not word.isascii()]


@lru_cache(maxsize=20_000)
def _is_syllable(word: str) -> bool:
    toneless, tones = re.subn(f"[{''.join(_TONES)}]", "", unicodedata.normalize("NFD", word.lower()))
    return tones < 2 and bool(_SYLLABLE.fullmatch(unicodedata.normalize("NFC", toneless)))


def _from_vni(text: str) -> str:
    marked = _VNI_MARKED.sub(lambda mark: _VNI_MARKS[mark[0].lower()], text.translate(_VNI_LETTERS))
    return unicodedata.normalize("NFC", marked)


def _from_tcvn3(text: str) -> str:
    def word(found: re.Match[str]) -> str:
        # Its capitals are a font of their own, which draws the same small letters large.
        letters = found[0].translate(_TCVN3)
        return letters.upper() if re.search("[A-Z]", found[0][1:]) else letters

    return _WORD.sub(word, _DASH_IN_A_WORD.sub(lambda found: found[0][:-1] + "\xad", text))
