"""Whether a link's label only names its source, or is some of the sentence's own words.

A label that is dropped is not checked, so in doubt it stays: "Acme bought [Bolt Labs](…)" needs its object.
"""

import re
from urllib.parse import urlsplit

from trustladder.inputs.cited.lines import any_of
from trustladder.rules.urls import host_of
from trustladder.text.figures import Quantity
from trustladder.text.language import FUNCTION_WORDS
from trustladder.text.passage import Passage
from trustladder.text.words import name_key, spelling

ATTRIBUTION = re.compile(rf", {any_of('attributions', 'citing')} $")
_PUBLICATION = re.compile(rf"\b{any_of('publications', 'citing')}\b| [-–—|] |, (?:19|20)\d\d$")
_NEEDS_AN_OBJECT = re.compile(rf"(?:\b{any_of('before_objects', 'citing')}|[a-z]{{2}}(?:ed|ing)|['’]s)$")
_ENDS_A_CLAUSE = re.compile(r" ?(?:[.,;!?)]|$|[|·] ?\x02|\x02|\[\^?\d)")
_LONGEST_UNIT = 3  # words after a figure: "42 cửa hàng mới"


def names_its_source(label: str, url: str, before: str, after: str, follows_a_citation: bool) -> bool:
    """`before` is the plain text up to the link, and `after` what follows, with its marks."""
    said = before.rstrip()
    is_a_site = _is_the_site(label, url)
    is_a_source = is_a_site or bool(_PUBLICATION.search(label))
    if not said or not (is_a_site or label[:1].isupper()) or (_has_an_amount(label) and not is_a_source):
        return False
    if not _ENDS_A_CLAUSE.match(after):
        return is_a_source and said.endswith((".", "!", "?")) and after.lstrip()[:1].isupper()
    if follows_a_citation or said.endswith((".", "!", "?")):
        return follows_a_citation or is_a_source
    if ATTRIBUTION.search(before) or said.endswith((" -", "–", "—")):
        return is_a_source
    last = said.split()[-1]
    leads_on = last.islower() and spelling(last) in FUNCTION_WORDS
    if leads_on or _NEEDS_AN_OBJECT.search(said) or last.endswith((",", ":", ";", "(", "&")):
        return False
    return is_a_source or _ends_with_a_figure(said)


def _is_the_site(label: str, url: str) -> bool:
    """As Retail Weekly is on a page of retailweekly.com. A link to a home page is merely on a name."""
    name, parts = name_key(label).replace(" ", ""), host_of(url).replace("-", "").split(".")[:-1]
    return len(urlsplit(url).path) > 1 and any(
        name.removeprefix("the") == part.removeprefix("the") for part in parts
    )


def _has_an_amount(label: str) -> bool:
    return bool(Passage(label).amounts)


def _ends_with_a_figure(said: str) -> bool:
    """A sum, a share, a date or a count of things, with a subject and a verb before it."""
    passage = Passage(re.split(r"[.;!?] ", said)[-1])
    if not passage.figures or passage.figures[-1].start < 2:
        return False
    figure = passage.figures[-1]
    unit = passage.tokens[figure.stop :]
    if figure not in passage.amounts:
        return not unit
    if not unit:
        return isinstance(figure.meaning, Quantity) and bool(
            figure.meaning.unit
        )  # not "5 million [iPhones](…)"
    is_a_noun = all(word.islower() and spelling(word) not in FUNCTION_WORDS for word in unit[:1])
    return is_a_noun and len(unit) <= _LONGEST_UNIT and all(map(str.islower, unit))
