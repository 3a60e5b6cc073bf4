from string import Formatter

import pytest

from trustladder.languages import catalogue
from trustladder.messages import DEFAULT_LANGUAGE, LANGUAGES, message
from trustladder.rules.binding.guards import GUARDS


def placeholders(sentences):
    """By key, leaving out the singular forms that only some languages need."""
    return {
        key: {name for _, name, _, _ in Formatter().parse(sentence) if name}
        for key, sentence in sentences.items()
        if not (key.endswith("_one") and key.removesuffix("_one") in sentences)
    }


@pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {DEFAULT_LANGUAGE}))
def test_every_language_has_the_same_sentences_and_details(language):
    assert placeholders(catalogue(language)) == placeholders(catalogue(DEFAULT_LANGUAGE))


@pytest.mark.parametrize("guard", GUARDS)
def test_every_guard_has_a_name_and_reasons(guard):
    reasons = {f"reasons.binding.{guard}.{result}" for result in ("contradicted", "unknown", "unsaid")}
    assert {f"labels.label.{guard}", *reasons} <= catalogue(DEFAULT_LANGUAGE).keys()


def test_a_count_of_one_takes_the_singular():
    assert str(message("reasons.agreement.agree", count=1)) == "One source."
    assert str(message("reasons.agreement.agree", count=2)) == "2 independent sources agree."


def test_braces_in_a_detail_stay_text():
    assert "“{source}”" in str(message("reasons.quote.added", quote="{source}"))
