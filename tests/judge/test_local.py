"""The real NLI model. It is loaded once, and asked little: a claim takes about a second."""

import os
import subprocess
import sys

import pytest

from trustladder import TrustLadderError, verify
from trustladder.judge import open_judge
from trustladder.judge.interface import JudgeError, JudgeQuestion


@pytest.fixture(scope="module")
def judge():
    try:
        return open_judge("local")
    except JudgeError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))


def test_it_tells_supported_claims_from_others_in_both_languages(judge):
    vi, en = "Ví Y thu phí rút 2.000đ cho mỗi giao dịch.", "Kivora plans to open in Laos next year."
    claims = {
        JudgeQuestion("Rút tiền từ Ví Y phải trả phí.", (vi,)): True,
        JudgeQuestion("Ví Y miễn phí rút tiền.", (vi,)): False,
        JudgeQuestion("Kivora intends to expand to Laos.", (en,)): True,
        JudgeQuestion("Kivora is the market leader in Laos.", (en,)): False,
    }
    assert [answer.supported for answer in judge.ask(list(claims))] == list(claims.values())


def test_what_it_cannot_read_is_not_judged(judge):
    source = ("Ví Y thu phí rút 2.000đ cho mỗi giao dịch.",)
    questions = [
        JudgeQuestion("The wallet charges a fee for each withdrawal.", source),
        JudgeQuestion("phí rút " * 200, source),
        JudgeQuestion("Có phí rút.", ()),
    ]
    reasons = [answer.reason.key for answer in judge.ask(questions)]
    assert reasons == [f"judge.not.{key}" for key in ("two_languages", "too_long", "empty")]


def test_a_real_quote_that_does_not_bear_out_its_claim_is_flagged(judge):
    url = "https://kivora.example/fees"
    page = "# Kivora pricing\n\n| Item | Price |\n| --- | --- |\n| Withdrawal | $2 |\n| Transfer | $1 |"
    fact = {"entity": "Kivora", "value": "$2", "source_url": url, "quote": "Withdrawal | $2"}
    claims = ["A withdrawal from Kivora costs $2.", "Kivora pays its users a bonus of $2 for joining."]
    run = verify([fact | {"claim": claim} for claim in claims], {url: page}, offline=True, judge=judge)
    assert ["JUDGE_UNSUPPORTED" in graded.flags for graded in run.facts] == [False, True]


def test_a_folder_without_a_model_is_explained(judge, tmp_path, monkeypatch):
    monkeypatch.setenv("TRUSTLADDER_NLI_MODEL", str(tmp_path))
    with pytest.raises(TrustLadderError, match="TRUSTLADDER_NLI_MODEL"):
        open_judge("local")


def test_the_base_install_needs_no_torch():
    code = """
import sys
sys.modules["torch"] = sys.modules["transformers"] = None
import trustladder.cli, trustladder.reports.outline
trustladder.verify([], judge="local")
"""
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert 'pip install ".[judge]"' in ended.stderr.splitlines()[-1]
