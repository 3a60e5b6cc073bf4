"""Running a drill. It reads a run and stores nothing, so no planted fact can reach a queue or a report."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from trustladder import pipeline
from trustladder.drill.honest_copies import HONEST
from trustladder.drill.layers import Layer, stopped_by
from trustladder.drill.originals import Copy, Original, Originals
from trustladder.drill.planted_errors import ERRORS, Plant
from trustladder.errors import InputError
from trustladder.judge.interface import Judge
from trustladder.messages import Message, message
from trustladder.monitor.evaluation import Evaluation
from trustladder.monitor.suspicion import suspicion
from trustladder.rules.finding import CheckedFact, GradedFact
from trustladder.rules.grading import grade_finding
from trustladder.rules.grouping import finding_key
from trustladder.rules.snapshot import Snapshot
from trustladder.rules.urls import source_key
from trustladder.run import Run

PER_KIND = 30
_TRIES_A_COPY = 20  # a kind that suits few facts does not hold up a large run


@dataclass(frozen=True, slots=True)
class Trial:
    kind: str
    wrong: bool
    original: str  # the id of the run's fact that it was made from
    graded: GradedFact
    source: Snapshot | None

    @property
    def layer(self) -> Layer | None:
        return stopped_by(self.graded.verdict.status, self.graded.flags, self.graded.needs_review)


@dataclass(frozen=True, slots=True)
class Tally:
    """The counts for one kind of copy. With none planted, the run had no fact that suits it."""

    kind: str
    wrong: bool
    planted: int
    stopped: Mapping[Layer, int]  # each by the first layer that stopped it

    @property
    def passed(self) -> int:
        return self.planted - sum(self.stopped.values())


@dataclass(frozen=True)
class DrillResult:
    seed: int
    judge: str | None  # its model
    originals: int
    trials: tuple[Trial, ...]

    @property
    def tallies(self) -> list[Tally]:
        counts = Counter((trial.kind, trial.layer) for trial in self.trials)
        tallies = []
        for plant in (*ERRORS, *HONEST):
            kind = plant.__name__
            stopped = {layer: counts[kind, layer] for layer in Layer}
            tallies.append(Tally(kind, plant in ERRORS, sum(stopped.values()) + counts[kind, None], stopped))
        return tallies

    @property
    def not_judged(self) -> int:
        return sum(trial.graded.verdict.not_judged is not None for trial in self.trials)

    @property
    def evaluation(self) -> Evaluation:
        suspicions = [suspicion(trial.graded.scores) for trial in self.trials]
        return Evaluation(suspicions, [trial.wrong for trial in self.trials])

    def to_dict(self, language: str) -> dict[str, Any]:
        """What `trustladder drill --json` prints."""
        return {
            "seed": self.seed,
            "judge": self.judge,
            "not_judged": self.not_judged,
            "auroc": self.evaluation.auroc(),
            "kinds": [
                {"kind": each.kind, "wrong": each.wrong, "planted": each.planted, "stopped": each.stopped}
                for each in self.tallies
            ],
            "facts": [_trial_json(trial, language) for trial in self.trials],
        }


def run_drill(
    run: Run,
    *,
    seed: int = 0,
    per_kind: int = PER_KIND,
    judge: Judge | None = None,
    progress: Callable[[str, int, int], None] | None = None,
) -> DrillResult:
    material = Originals(run)
    if not material.originals:
        raise InputError(message("drill.nothing_verified"))
    planted = [
        (plant, original, copy)
        for plant in (*ERRORS, *HONEST)
        for original, copy in _copies(plant, material, Random(f"{seed} {plant.__name__}"), per_kind)
    ]
    facts = [copy.fact for _, _, copy in planted]
    keys = {
        source_key(url) for _, each, copy in planted for url in (each.fact.source_url, copy.fact.source_url)
    }
    snapshots = {key: run.snapshots[key] for key in keys if key in run.snapshots}
    checked = pipeline.check(facts, snapshots, run.policy, judge=judge, progress=progress)
    trials = (
        Trial(plant.__name__, plant in ERRORS, original.fact.id, *_graded(each, copy, original))
        for (plant, original, copy), each in zip(planted, checked, strict=True)
    )
    return DrillResult(seed, judge.model if judge else None, len(material.originals), tuple(trials))


def _copies(plant: Plant, material: Originals, rng: Random, most: int) -> Iterator[tuple[Original, Copy]]:
    made: set[Copy] = set()
    for original in rng.sample(material.originals, min(len(material.originals), most * _TRIES_A_COPY)):
        copy = plant(original, rng)
        if copy and (alike := replace(copy, fact=replace(copy.fact, id="", agent=None))) not in made:
            made.add(alike)
            yield original, replace(copy, fact=replace(copy.fact, id=f"{plant.__name__}-{len(made)}"))
        if len(made) == most:
            return


def _graded(checked: CheckedFact, copy: Copy, original: Original) -> tuple[GradedFact, Snapshot | None]:
    """In its original's place among the run's real facts, and so beside no other planted one."""
    run = original.material.run
    finding = original.material.findings.get(finding_key(checked.fact, run.policy))
    peers = [each for each in (finding.facts if finding else ()) if each is not original.graded]
    group = [checked, *(CheckedFact(each.fact, each.verdict, each.ruling) for each in peers)]
    keys = [source_key(each.fact.source_url) for each in group]
    snapshots = {key: run.snapshots[key] for key in keys if key in run.snapshots}
    if copy.published:
        snapshots[keys[0]] = replace(snapshots[keys[0]], published=copy.published)
    return grade_finding(group, snapshots, run.policy, run.as_of).facts[0], snapshots.get(keys[0])


def _trial_json(trial: Trial, language: str) -> dict[str, Any]:
    graded, fact = trial.graded, trial.graded.fact
    return {
        "kind": trial.kind,
        "wrong": trial.wrong,
        "original": trial.original,
        "stopped_by": trial.layer,
        "status": graded.verdict.status,
        "flags": graded.flags,
        "grade": graded.grade,
        "suspicion": suspicion(graded.scores),
        "reason": graded.reason.say(language),
        **{
            name: getattr(fact, name)
            for name in ("value", "source_url", "quote", "entity", "field", "period", "claim")
        },
    }


def conclusions(drill: DrillResult) -> Iterator[Message]:
    for key, wrong in (("caught", True), ("false_alarms", False)):
        stopped = [trial.layer is not None for trial in drill.trials if trial.wrong is wrong]
        yield message(f"drill.{key}", stopped=sum(stopped), count=len(stopped))
    yield message("drill.judge", model=drill.judge) if drill.judge else message("drill.no_judge")
    if drill.not_judged:
        yield message("drill.not_judged", count=drill.not_judged)
    yield message("drill.not_stored")
