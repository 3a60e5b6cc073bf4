"""True and wrong facts on real documents, by set, and which of them `verify` lets pass."""

import gzip
import hashlib
import json
import random
from collections import defaultdict
from pathlib import Path

from claims import read_rows

from trustladder import verify

URL = "https://source.example/page"
HARMLESS = {"CONFLICT", "STALE", "UNDATED", "STITCHED", "DERIVED", "OCR"}
ARTICLES = ("quotes-vi", "claims-wice", "claims-ragtruth")
SPLIT = ("kpi-edgar", "tat-qa", "news", "pricing")


def read_sets(folder):
    """A third of a public set's sources is set aside as "NAME-held". The rounds are those of news/."""
    sets = defaultdict(list)
    for row in read_rows(folder / "figures.jsonl.gz"):
        sets[row["set"]].append({"source": source_of(row["source"], folder), "facts": row["facts"]})
    for name in SPLIT:
        random.Random(11).shuffle(rows := sets[name])
        sets[f"{name}-held"], sets[name] = rows[: len(rows) // 3], rows[len(rows) // 3 :]
    texts = {row["source_text"] for name in ARTICLES for row in read_rows(folder / f"{name}.jsonl.gz")}
    articles = {hashlib.sha256(text.encode()).hexdigest()[:10]: text for text in texts}
    for path in sorted((Path(__file__).parent / "news").glob("*.jsonl")):
        facts = defaultdict(list)
        for fact in map(json.loads, path.read_text().splitlines()):
            text = articles[fact.pop("article")]
            facts[text].append(fact | {"quote": text[slice(*fact["quote"])]})
        sets[path.stem] = [{"source": {"text": text}, "facts": each} for text, each in facts.items()]
    return sets


def source_of(source, folder):
    if "file" not in source:
        return source
    file = (folder / source["file"]).resolve()
    return (
        {"html": gzip.decompress(file.read_bytes()).decode()} if file.suffix == ".gz" else {"file": str(file)}
    )


def verified(row, judge=None):
    """Each fact with its result. True and wrong ones run apart, so that neither gives the other away."""
    for true in (True, False):
        labelled = [fact for fact in row["facts"] if (fact["kind"] == "true") == true]
        facts = [{key: fact[key] for key in fact.keys() - {"kind", "naming"}} for fact in labelled]
        if facts:
            run = verify(
                [fact | {"source_url": URL} for fact in facts],
                [row["source"] | {"url": URL}],
                {"official": ["source.example"]},
                offline=True,
                judge=judge,
            )
            yield from zip(labelled, run.to_dict()["facts"], strict=True)


def passes(result):
    only_conflicts = "CONFLICT" in result["flags"] and set(result["flags"]) <= HARMLESS
    return result["status"] == "OK" and (not result["needs_review"] or only_conflicts)


def rates(outcomes):
    """From pairs of (is true, passed)."""
    parts = ([passed for is_true, passed in outcomes if is_true is sort] for sort in (True, False))
    true, wrong = (f"{sum(part)}/{len(part)} ({sum(part) / len(part):.0%})" for part in parts)
    return f"true {true}, wrong {wrong}"
