"""Words that make a figure a ceiling or a floor."""

from trustladder.text.cued import Cue
from trustladder.text.figures import Quantity, is_large_sum, is_price
from trustladder.text.governors.reach import Found, Kind, run_on, run_up
from trustladder.text.place import Place
from trustladder.text.wording import content_words


def bounds(place: Place) -> Found:
    sentence, at = place.sentence, place.tokens
    if isinstance(place.figure, Quantity) and place.figure.upper is not None:
        return  # a range states its own bounds
    for kind, after in ((Kind.UPPER_BOUND, "upper_after"), (Kind.LOWER_BOUND, "lower_after")):
        for cue in sentence.cues_of(kind, within=run_up(place)):
            if "as_much_as" in cue.meaning and _has_happened(place):
                continue
            if "far_reaching" in cue.meaning or _touches(place, cue):
                yield kind, cue.tokens
        yield from ((kind, cue.tokens) for cue in sentence.cues_of(after, within=run_on(place, 4)))
    origin = sentence.cue_before(at.start, "from")
    is_top = isinstance(place.figure, Quantity) and place.figure.bound == "upper"  # the far end of a range
    if (
        origin and is_price(place.figure) and not is_top and not sentence.changes_from(at.start)
    ):  # "giá từ 99k"
        yield Kind.LOWER_BOUND, origin.tokens


def _touches(place: Place, bound: Cue) -> bool:
    """As in "up to a total of $5", but not in "below estimates at $5"."""
    sentence, between = place.sentence, range(bound.stop, place.tokens.start)
    if sentence.cues_of("level", within=between[1:]):
        return False
    return len(between) <= 2 or len(content_words(sentence, between)) <= 1


def _has_happened(place: Place) -> bool:
    """A debt of "lên tới 300 tỷ" is stressed, where a discount or a loan of that much is capped."""
    figure = place.figure
    is_a_total = is_large_sum(figure) or not is_price(figure)
    return is_a_total and not place.sentence.cues_of("offer", "limit", "can", within=run_up(place))
