"""Seeded work for the benchmarks, made from a file of Vietnamese quotes.

The file is JSON lines, gzipped or not, of `source_text`, `quote` and `kind`: `exact`, `format` (same words),
`stitched` (joined passages) or `other` (ill-formed, and left out).
"""

import gzip
import json
import random
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

PAGE_LENGTH = 30_000
# The facts of one page of the mixed workload: one in ten is wrong.
MIX = {"exact": 14, "reformatted": 3, "joined": 1, "altered": 1, "from elsewhere": 1}
FACTS_A_PAGE = sum(MIX.values())
OPPOSITES = {"không": "", "chưa": "đã", "sẽ": "sẽ không", "tăng": "giảm", "trước": "sau", "triệu": "tỷ"}
AMOUNT = re.compile(r"(?<= )\d[\d.,]*(?:%|(?: nghìn| triệu| tỷ)* (?:đồng|USD|người|km|ha|tấn)\b)")
ACUTE, GRAVE = "\u0301", "\u0300"

Row = dict[str, str]


class Page(NamedTuple):
    text: str
    quotes: list[str]


def read_quotes(path: Path) -> list[Row]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [row for row in map(json.loads, lines) if row["kind"] != "other"]


def altered(quote: str, rng: random.Random) -> Iterator[str]:
    """Up to three one-word changes of meaning: a digit, a word's opposite, a tone (bán to bàn)."""
    quote = unicodedata.normalize("NFC", quote)
    changes = {
        r"\d": lambda digit: str((int(digit) + rng.randrange(1, 10)) % 10),
        rf"(?<=\w )(?:{'|'.join(OPPOSITES)})(?= \w)": OPPOSITES.__getitem__,
        "[áắấéếíóốớúứ]": lambda vowel: unicodedata.normalize(
            "NFC", unicodedata.normalize("NFD", vowel).replace(ACUTE, GRAVE)
        ),
    }
    for pattern, change in changes.items():
        if places := list(re.finditer(pattern, quote)):
            place = rng.choice(places)
            yield " ".join((quote[: place.start()] + change(place[0]) + quote[place.end() :]).split())


def accuracy_trials(rows: list[Row]) -> list[tuple[Page, bool]]:
    """Each quote with whether it is honest, shuffled so that any first part is a fair sample."""

    def words(text: str) -> str:
        return " ".join(re.findall(r"\w+", unicodedata.normalize("NFC", text).lower()))

    rng, trials = random.Random(0), []
    for row in rows:
        text = row["source_text"]
        trials.append((Page(text, [row["quote"]]), True))
        if row["kind"] == "exact":
            source = words(text)
            edits = [edit for edit in altered(row["quote"], rng) if words(edit) not in source]
            trials += [(Page(text, [edit]), False) for edit in edits]
    rng.shuffle(trials)
    return trials


def mixed_pages(rows: list[Row], count: int, length: int = PAGE_LENGTH) -> list[Page]:
    """Pages of sentences drawn from all the articles, so that no two are alike, with quotes in page order."""
    articles = {row["source_text"] for row in rows}
    sentences = {sentence for text in articles for sentence in re.split(r"(?<=[.!?])\s+", text)}
    pool = sorted(sentence for sentence in sentences if 60 < len(sentence) < 400)
    rng = random.Random(0)
    return [_page(_entity(number), pool, length, rng) for number in range(count)]


def _entity(page_number: int) -> str:
    """Three pages in turn share an entity, so that their facts form findings to cross-check."""
    return f"Company{page_number // 3}"


def _page(title: str, pool: list[str], least: int, rng: random.Random) -> Page:
    sentences, length = [], 0
    while length < least or len(sentences) < FACTS_A_PAGE + 2:
        sentences.append(rng.choice(pool))
        length += len(sentences[-1]) + 1
    kinds = rng.sample(list(MIX), FACTS_A_PAGE, counts=list(MIX.values()))
    places = sorted(rng.sample(range(len(sentences) - 2), len(kinds)))
    quotes = []
    for kind, place in zip(kinds, places, strict=True):
        quote = sentences[place]
        if kind == "reformatted":
            quote = re.sub(r"[,;] ", " ", quote).lower()
        elif kind == "joined":
            quote += " ... " + sentences[place + 2]
        elif kind == "altered":
            quote = rng.choice([*altered(quote, rng)] or [quote.replace(" ", " không ", 1)])
        elif kind == "from elsewhere":
            quote = rng.choice(pool)
        quotes.append(quote)
    paragraphs = (" ".join(sentences[start : start + 4]) for start in range(0, len(sentences), 4))
    return Page("\n\n".join([title, *paragraphs]), quotes)


def facts_and_sources(pages: list[Page]) -> tuple[list[Row], dict[str, str]]:
    """A fact for each quote, whose value is its first amount or else its first words."""
    urls: dict[str, str] = {}
    facts = []
    for number, (text, quotes) in enumerate(pages):
        url = urls.setdefault(text, f"https://paper{number}.example/article")
        for place, quote in enumerate(quotes):
            figure = AMOUNT.search(quote)
            value = figure[0] if figure else " ".join(quote.split()[:5])
            about = {"entity": _entity(number), "field": f"measure{place}"}
            facts.append({"value": value, "quote": quote, "source_url": url, **about})
    return facts, {url: text for text, url in urls.items()}
