"""How well suspicion tells wrong from honest, given labels.

Matches with equal suspicion cannot be told apart, so every measure takes them together: none depends on the
order of the rows.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise


@dataclass(frozen=True, slots=True)
class Cut:
    """What reading every match with a suspicion of `threshold` or more finds."""

    threshold: float
    wrong: int
    honest: int

    @property
    def read(self) -> int:
        return self.wrong + self.honest


@dataclass(frozen=True, slots=True)
class Bin:
    low: float  # where its band of suspicion starts
    count: int
    suspicion: float  # the mean, 0 to 100
    wrong: float  # the share that is wrong, 0 to 1


class Evaluation:
    """Suspicions (0 to 100) set against whether each match is wrong.

    A measure that the labels cannot give, such as AUROC without one of each sort, is None.
    """

    def __init__(self, suspicions: Iterable[float], wrong: Iterable[bool]) -> None:
        counts = Counter(zip(suspicions, map(bool, wrong), strict=True))
        # From reading nothing to reading everything: both the ROC curve and the review-budget curve.
        self.cuts = [Cut(float("inf"), 0, 0)]
        for score in sorted({score for score, _ in counts}, reverse=True):
            last = self.cuts[-1]
            self.cuts.append(Cut(score, last.wrong + counts[score, True], last.honest + counts[score, False]))
        self.wrong, self.honest, self.count = self.cuts[-1].wrong, self.cuts[-1].honest, self.cuts[-1].read

    def auroc(self) -> float | None:
        """The chance that a wrong match is more suspicious than an honest one; a tie counts half."""
        if not (self.wrong and self.honest):
            return None
        area = sum((b.honest - a.honest) * (a.wrong + b.wrong) for a, b in pairwise(self.cuts))
        return area / (2 * self.wrong * self.honest)

    def at(self, threshold: float) -> Cut:
        return next(cut for cut in reversed(self.cuts) if cut.threshold >= threshold)

    def balanced_accuracy(self, threshold: float) -> float | None:
        """Calling a match wrong from `threshold` upwards."""
        if not (self.wrong and self.honest):
            return None
        cut = self.at(threshold)
        return (cut.wrong / self.wrong + 1 - cut.honest / self.honest) / 2

    def caught_by_reading(self, share: float) -> float:
        """The errors to expect among the most suspicious `share` (0 to 1) of the matches."""
        read = share * self.count
        for before, after in pairwise(self.cuts):
            if after.read >= read:
                part = (read - before.read) / (after.read - before.read)
                return before.wrong + part * (after.wrong - before.wrong)
        return self.wrong

    def calibration(self, bands: int = 10) -> list[Bin]:
        """For each band of suspicion that has matches, lowest first: how often they are wrong."""
        tallies: dict[int, list[tuple[float, int, int]]] = defaultdict(list)
        for before, after in pairwise(self.cuts):
            band = min(int(after.threshold * bands / 100), bands - 1)
            tallies[band].append((after.threshold, after.read - before.read, after.wrong - before.wrong))
        bins = []
        for band, tally in sorted(tallies.items()):
            count = sum(matches for _, matches, _ in tally)
            mean = sum(score * matches for score, matches, _ in tally) / count
            bins.append(Bin(band * 100 / bands, count, mean, sum(wrong for _, _, wrong in tally) / count))
        return bins

    def calibration_error(self, bands: int = 10) -> float | None:
        """The mean gap, 0 to 1, between what suspicion promises and the share that is wrong."""
        gaps = sum(each.count * abs(each.suspicion / 100 - each.wrong) for each in self.calibration(bands))
        return gaps / self.count if self.count else None
