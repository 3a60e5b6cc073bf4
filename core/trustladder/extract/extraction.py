"""Sources and what to look for in, graded run out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from urllib.parse import quote

from trustladder import pipeline
from trustladder.errors import InputError
from trustladder.extract.ask_model import AskedAbout, read_pages, without_doubles
from trustladder.inputs.facts import to_facts
from trustladder.judge.llm import Client
from trustladder.messages import message, say
from trustladder.rules.policy import Policy
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import source_key, web_address
from trustladder.run import Run
from trustladder.sources.fetch import fetch_all
from trustladder.sources.gaps import Gap
from trustladder.sources.reading import read_source
from trustladder.text.words import name_key

# A host that can't exist. Files of unknown origin are secondary, and never independent of each other.
_NOWHERE = "https://file.invalid"


@dataclass(frozen=True)
class Extraction:
    run: Run | None  # None when nothing was found
    gaps: tuple[Gap, ...]
    unstated: tuple[AskedAbout, ...]  # what no fact came back for

    def notes(self, language: str) -> list[str]:
        unstated = (say("extract.unstated", language, subject=each) for each in self.unstated)
        return [*(gap.say(language) for gap in self.gaps), *unstated]

    def label(self, language: str) -> str:
        """The run's label. It says so when a part went unread, since the run outlasts the warning."""
        names = dict.fromkeys(graded.fact.entity or "" for graded in (self.run.facts if self.run else ()))
        return say(
            "extract.label_partial" if self.gaps else "extract.label", language, names=", ".join(names)
        )


def subjects_of(
    entities: Sequence[str], fields: Sequence[str], period: str = "", scope: str = ""
) -> list[AskedAbout]:
    """Each field of each entity."""
    if not (entities and fields and all(map(name_key, [*entities, *fields]))):
        raise InputError(message("extract.no_subject"))
    labels = (period.strip(), scope.strip())
    return list(dict.fromkeys(AskedAbout(e.strip(), f.strip(), *labels) for e in entities for f in fields))


def extract(
    urls: Sequence[str],
    supplied: Mapping[str, Snapshot],
    subjects: Sequence[AskedAbout],
    model: Client,
    policy: Policy,
    as_of: date,
    *,
    allow_private: bool = False,
    progress: pipeline.Progress | None = None,
) -> Extraction:
    """Read the `supplied` sources, and those of the `urls` that are not among them. Nothing is stored."""
    for url in urls:
        if web_address(url) is None:
            raise InputError(message("cli.read.not_a_url", url=url))
    wanted = [url for url in urls if source_key(url) not in supplied]
    fetching = progress and partial(progress, "fetch")
    snapshots = {**supplied, **fetch_all(wanted, allow_private=allow_private, progress=fetching)}
    found, gaps = read_pages([(page, subjects) for page in snapshots.values()], model, policy, progress)
    kept = without_doubles(pipeline.check(to_facts(found), snapshots, policy, progress=progress), policy)
    checked = [replace(each, fact=replace(each.fact, id=str(number))) for number, each in enumerate(kept, 1)]
    run = pipeline.grade_run(checked, snapshots, policy, as_of) if checked else None
    stated = {(fact.entity, fact.field) for fact in found}
    return Extraction(run, tuple(gaps), tuple(s for s in subjects if (s.entity, s.field) not in stated))


def read_files(files: Iterable[tuple[str, bytes, str]]) -> dict[str, Snapshot]:
    """Snapshots of local files, by source key.

    Each is a name, its bytes and the URL that it stands for, or "". Only that URL can give it a tier.
    """
    snapshots: dict[str, Snapshot] = {}
    for name, content, given in files:
        url = web_address(given) if given.strip() else f"{_NOWHERE}/{quote(name, safe='', errors='replace')}"
        if url is None:
            raise InputError(message("extract.bad_url", file=name, url=given))
        if source_key(url) in snapshots:
            if given.strip():
                raise InputError(message("extract.url_twice", file=name, url=url))
            url += f"?file={len(snapshots) + 1}"
        snapshots[source_key(url)] = read_source(url, content)
    return snapshots
