from datetime import date

import pytest

from trustladder.ui.labels import read_day


@pytest.mark.parametrize(
    ("typed", "language", "day"),
    [
        (" 2026-06-03 ", "en", date(2026, 6, 3)),
        ("2026-06-03", "vi", date(2026, 6, 3)),
        ("3/6/2026", "vi", date(2026, 6, 3)),
        ("03/06/2026", "en", None),
        ("31/02/2026", "vi", None),
        ("03/06/26", "vi", None),
        ("", "vi", None),
    ],
)
def test_a_typed_date_is_read_only_where_it_has_one_meaning(typed, language, day):
    assert read_day(typed, language) == day
