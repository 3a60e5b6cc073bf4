"""Wrong figures on pages that lack the right one, as where a plan says "Contact us".

    python benchmarks/struck_out.py ../shared/data [-v]

Each wrong fact of the labelled sets that has a true twin, with the same labels, is verified again after the
twin's number has been replaced by a dash in the page and in the quote. No rival figure can then give it away.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path

from labelled_figures import URL, passes, read_sets

from trustladder import verify
from trustladder.inputs.sources import to_snapshots

SETS = ("kpi-edgar", "tat-qa", "news", "statements", "pricing")
LABELS = ("entity", "field", "period", "scope")
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def struck_out(row):
    """Each such fact, with the source that it cites."""
    [snapshot] = to_snapshots([row["source"] | {"url": URL}]).values()
    true = {tuple(map(fact.get, LABELS)): fact for fact in row["facts"] if fact["kind"] == "true"}
    for fact in (each for each in row["facts"] if each["kind"] != "true"):
        twin = true.get(tuple(map(fact.get, LABELS)))
        if (
            twin
            and (number := NUMBER.search(twin["value"]))
            and number[0] not in NUMBER.findall(fact["value"])
        ):
            written = re.compile(rf"[$€£]?(?<![\d.,]){re.escape(number[0])}(?![.,]?\d)")
            text, quote = (written.sub("—", each) for each in (snapshot.text, fact["quote"]))
            source = {"url": URL, "text": text, "published": snapshot.published}
            yield fact | {"quote": quote, "source_url": URL}, source


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("-v", "--verbose", action="store_true", help="print each fact that passes")
    options = parser.parse_args()
    sets = read_sets(options.data)
    for name in (name for name in sets if name.removesuffix("-held") in SETS):
        tally = Counter()
        for fact, source in (each for row in sets[name] for each in struck_out(row)):
            [result] = verify([fact], [source], {"official": ["source.example"]}, True).to_dict()["facts"]
            tally[passes(result)] += result["status"] == "OK"
            if options.verbose and passes(result) and not name.endswith("-held"):
                print(json.dumps(fact, ensure_ascii=False))
        print(f"{name}: {tally[True]} of {tally.total()} pass", flush=True)


if __name__ == "__main__":
    main()
