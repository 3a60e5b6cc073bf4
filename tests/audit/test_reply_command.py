import json

import pytest
from typer.testing import CliRunner

from audit import replies
from audit.replies import FEE, A
from trustladder.cli import app


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(line, reply, page=FEE):
        (tmp_path / "reply.json").write_text(json.dumps(reply))
        (tmp_path / "pages.json").write_text(json.dumps({A: page}))
        return CliRunner().invoke(app, f"{line} reply.json --sources pages.json --offline --db runs.db")

    return command


def test_a_reply_that_was_cut_off_says_so_everywhere(run, tmp_path):
    done = run("audit --json --out a.html", replies.anthropic("max_tokens"))
    for said in (done.stderr, *json.loads(done.stdout)["notes"], (tmp_path / "a.html").read_text("utf-8")):
        assert "cut off" in said


def test_an_excerpt_shows_where_to_look_and_is_never_the_source(run):
    def first(excerpt, page):
        return json.loads(run("audit --json", replies.anthropic(excerpt=excerpt), page).stdout)["sentences"][
            0
        ]

    english = "Taking money out costs VND 2,000."
    others = "\n\n".join(f"A {thing} costs VND 2,000." for thing in ("card", "pen", "cup", "bag", "key"))
    pointed = first("Taking money out costs", f"{others}\n\n{english}")
    assert (pointed["urls"], pointed["quote"]) == ([A], english)
    assert first(FEE, "Ví Y thu phí rút 3.000đ.")["verdict"] == "UNSUPPORTED"


@pytest.mark.parametrize(("line", "value"), [("audit", {"fee": "5%"}), ("verify", replies.chat())])
def test_json_for_the_other_command_is_refused(run, line, value):
    done = run(line, value)
    assert (done.exit_code, "`trustladder " in done.stderr) == (2, True)
