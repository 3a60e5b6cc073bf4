import pytest
from hypothesis import given
from hypothesis import strategies as st

from trustladder.monitor.evaluation import Bin, Evaluation


def evaluate(*pairs):
    return Evaluation([score for score, _ in pairs], [wrong for _, wrong in pairs])


@given(st.lists(st.tuples(st.integers(0, 6), st.booleans())))
def test_auroc_is_the_share_of_pairs_in_the_right_order(pairs):
    wrong = [score for score, is_wrong in pairs if is_wrong]
    honest = [score for score, is_wrong in pairs if not is_wrong]
    wins = [(a > b) + (a == b) / 2 for a in wrong for b in honest]
    assert evaluate(*pairs).auroc() == (pytest.approx(sum(wins) / len(wins)) if wins else None)


def test_balanced_accuracy_counts_the_threshold_itself_as_wrong():
    scored = evaluate((90, True), (50, True), (50, False), (10, False), (10, False), (0, False))
    assert scored.balanced_accuracy(50) == (1 + 3 / 4) / 2
    assert scored.balanced_accuracy(51) == (1 / 2 + 1) / 2


def test_a_budget_that_ends_among_equal_scores_catches_their_average():
    scored = evaluate((90, True), (50, True), (50, False), (0, False))
    assert [scored.caught_by_reading(share) for share in (0, 0.25, 0.5, 0.75, 1)] == [0, 1, 1.5, 2, 2]


def test_calibration():
    scored = evaluate(*[(80, True)] * 4, (80, False), (100, False), (90, True), (0, False))
    assert scored.calibration() == [Bin(0, 1, 0, 0), Bin(80, 5, 80, 0.8), Bin(90, 2, 95, 0.5)]
    assert scored.calibration_error() == pytest.approx(2 * 0.45 / 8)


def test_no_labels_give_no_measures():
    scored = evaluate()
    assert (scored.auroc(), scored.balanced_accuracy(50), scored.calibration_error()) == (None, None, None)
