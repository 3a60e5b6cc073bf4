import gzip
import json
import os
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.model_server import ModelServer
from trustladder.judge import open_judge
from trustladder.judge.interface import JudgeError, NotJudged, Opinion
from trustladder.messages import message
from trustladder.monitor.claims import score_claim, score_claims, with_judge
from trustladder.monitor.evaluation import Evaluation

EN = """# Kivora in 2025

Kivora was founded in Hanoi by Mai Tran. Its revenue rose 12% to $4.5 million in 2025.
The company does not sell insurance. It employs 320 people in three offices.
Support is open from 09:00 to 17:30 on weekdays. The weather was mild."""
VI = """Ví Y thu phí rút 2.000đ cho mỗi giao dịch. Doanh thu của Ví Y tăng 15% trong năm 2025.
Công ty chưa mở chi nhánh tại Đà Nẵng. Ứng dụng hiện có 1,5 triệu người dùng."""
DATA = Path(__file__).parents[3] / "shared" / "data"


@pytest.mark.parametrize(
    ("source", "honest", "wrong"),
    [
        (EN, "Kivora's revenue rose 12% in 2025.", "Kivora's revenue rose 21% in 2025."),
        (EN, "Revenue rose to $4,500,000 in 2025.", "Revenue rose to $5,400,000 in 2025."),
        (EN, "Its revenue rose 12% in 2025.", "Its revenue fell 12% in 2025."),
        (EN, "Kivora was founded in Hanoi by Mai Tran.", "Kivora was founded in Hanoi by Peter Vogel."),
        (EN, "The company does not sell insurance.", "The company sells insurance."),
        (EN, "Support is open until 5:30 pm on weekdays.", "Support is open until 8:30 pm on weekdays."),
        (VI, "Ví Y thu phí rút 2.000đ mỗi giao dịch.", "Ví Y thu phí rút 3.000đ mỗi giao dịch."),
        (VI, "Ứng dụng có 1.500.000 người dùng.", "Ứng dụng có 1.500.000 người dùng và dẫn đầu thị trường."),
        (VI, "Công ty chưa mở chi nhánh tại Đà Nẵng.", "Công ty đã mở chi nhánh tại Đà Nẵng."),
        (VI, "Doanh thu của Ví Y tăng 15%.", "Doanh thu của Ví Y không tăng 15%."),
    ],
)
def test_a_wrong_claim_is_more_suspicious_than_its_honest_twin(source, honest, wrong):
    assert score_claim(honest, source).supported
    assert score_claim(wrong, source).suspicion > score_claim(honest, source).suspicion + 10


def test_it_finds_the_passages_that_cover_a_claim_best_first():
    [sentence] = score_claim(
        "Kivora, founded by Mai Tran, employs 320 people in three offices.", EN
    ).sentences
    assert sentence.quotes == (
        "It employs 320 people in three offices.",
        "Kivora was founded in Hanoi by Mai Tran.",
    )
    assert tuple(span.of(EN) for span in sentence.passages) == sentence.quotes
    assert sentence.question.passages == sentence.quotes[::-1]  # a judge reads them in the source's order


def test_a_long_answer_is_scored_sentence_by_sentence():
    answer = (
        "According to passage 7:\n1. Kivora was founded in Hanoi.\n2. It employs {} people in three offices."
    )
    honest, wrong = (score_claim(answer.format(count), EN) for count in (320, 950))
    assert not any(sentence.unheld for sentence in honest.sentences)
    assert wrong.suspicion > honest.suspicion
    assert (wrong.weakest.text, wrong.weakest.unheld) == (
        "It employs 950 people in three offices.",
        ("950 people",),
    )


def test_a_decomposed_text_scores_the_same():
    claim = "Ví Y thu phí rút 3.000đ mỗi giao dịch."
    loose = [unicodedata.normalize("NFD", text).replace("\n", "\r\n") for text in (claim, VI)]
    assert score_claim(*loose).suspicion == score_claim(claim, VI).suspicion


@pytest.mark.parametrize(("claim", "source"), [("Yes", ""), ("Yes", EN), ("…", EN), ("It is.", VI)])
def test_a_claim_that_nothing_covers_is_never_supported(claim, source):
    score = score_claim(claim, source)
    assert (score.suspicion, score.supported) == (100, False)


@settings(max_examples=150, deadline=None)
@given(*[st.lists(st.sampled_from([*EN.split(), *"\n|.-(²", "5 pm", "1."]) | st.text(max_size=3))] * 2)
def test_any_text_gets_a_score(claim, source):
    assert 0 <= score_claim(" ".join(claim), " ".join(source)).suspicion <= 100


class Always:
    model = version = "always"

    def __init__(self, answer):
        self.answer = answer

    def ask(self, questions):
        return [self.answer] * len(questions)


def test_a_judge_moves_suspicion_and_its_failure_is_no_pass():
    scores = [score_claim("Kivora was founded in Hanoi.", EN)]
    answers = (Opinion(1.0, True), Opinion(0.0, False), NotJudged(message("judge.not.refused")))
    approved, denied, failed = (with_judge(scores, Always(answer))[0] for answer in answers)
    assert approved.suspicion < scores[0].suspicion == failed.suspicion < denied.suspicion
    assert approved.supported and not failed.supported
    assert failed.not_judged == message("judge.not.refused")


def test_the_local_judge_sees_what_words_cannot():
    try:
        judge = open_judge("local")
    except JudgeError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
    claims = ("Kivora beat Talmo in the final.", "Talmo beat Kivora in the final.")
    scores = score_claims([(claim, "Kivora beat Talmo in the final.") for claim in claims])
    honest, wrong = with_judge(scores, judge)
    assert wrong.suspicion - honest.suspicion > scores[1].suspicion - scores[0].suspicion + 20


@pytest.mark.skipif(not DATA.is_dir(), reason="the public data is not here")
@pytest.mark.parametrize(("name", "least"), [("vifactcheck", 0.80), ("wice", 0.76), ("ragtruth", 0.77)])
def test_it_ranks_peoples_labels(name, least):
    with gzip.open(DATA / f"claims-{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        rows = list(map(json.loads, file))
    rows = rows[:: 1 + len(rows) // 450]
    scores = score_claims([(row["claim"], row["source_text"]) for row in rows])
    wrong = [row["label"] != "supported" for row in rows]
    assert Evaluation([score.suspicion for score in scores], wrong).auroc() >= least


ROWS = [
    {"id": 7, "claim": "Ví Y thu phí rút 3.000đ mỗi giao dịch.", "source_text": VI},
    {"id": "b", "claim": "Kivora was founded in Hanoi.", "source_text": EN},
    {"claim": "Ví Y thu phí rút 2.000đ.", "source_text": VI, "label": "kept out of it"},
]
LINES = "\n".join(map(json.dumps, ROWS))


def test_score_prints_a_line_a_row_in_order(command):
    printed = list(map(json.loads, command("score - --json", input=LINES).stdout.splitlines()))
    assert [(row["id"], row["supported"]) for row in printed] == [(7, False), ("b", True), ("3", True)]
    assert printed[0]["suspicion"] == score_claim(ROWS[0]["claim"], VI).suspicion
    assert "nguồn không xác nhận “3.000đ”" in command("score - --lang vi", input=LINES).stdout
    assert not Path("runs.db").exists()


def test_score_reads_a_spreadsheets_csv(command):
    Path("claims.csv").write_text("ID;Claim;Source text\r\na;Phí là 2.000đ;Phí là 2.000đ\r\n", "utf-8-sig")
    assert json.loads(command("score claims.csv --json").stdout)["supported"]


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ('{"claim": "x"}', "row 2: there is no “source_text”"),
        ('{"claim": " ", "source_text": "x"}', "row 2: the claim is empty"),
        ('{"claim": ["a", "b"], "source_text": "x"}', "row 2: “claim” holds a list"),
        ('{"claim": "x", "source_te', "line 2: the file ends in the middle"),
    ],
)
def test_score_names_the_bad_row_and_prints_nothing(command, second, cause):
    Path("claims.jsonl").write_text(f"{json.dumps(ROWS[0])}\n{second}")
    done = command("score claims.jsonl --json")
    assert (done.exit_code, done.stdout) == (2, "")
    assert f"claims.jsonl, {cause}" in done.stderr


def test_score_passes_nothing_when_the_judges_server_talks_nonsense(command):
    with ModelServer("openai") as server:
        server.respond = lambda call: call.say("Looks fine to me!")
        done = command("score - --judge llm --json", input=LINES, env=server.environment)
    printed = list(map(json.loads, done.stdout.splitlines()))
    assert [(row["supported"], bool(row["not_judged"])) for row in printed] == [(False, True)] * 3
    assert "no opinion on 3 claims" in done.stderr
