import json
from pathlib import Path

from reports import study

VERIFY = "verify {} --sources sources.json --offline --as-of 2026-06-30 --study Fees --json"


def test_a_study_is_started_added_to_extended_and_listed(command):
    Path("first.json").write_text(json.dumps(study.FACTS[:1]))
    command(VERIFY.format("first.json") + " --policy policy.json")
    whole = json.loads(command(VERIFY.format("facts.json")).stdout)
    assert (whole["run"], len(whole["facts"])) == (2, len(study.FACTS))
    assert "HIGH" in {
        each["grade"] for each in whole["findings"]
    }  # under the policy that it was started with
    repeated = command(VERIFY.format("facts.json").removesuffix(" --json")).stdout
    assert repeated.startswith("Nothing was added") and "still at run 2" in repeated
    command("verify first.json --offline")

    again = command("recheck 1 --json")
    assert json.loads(again.stdout)["changes"]["since"] == 2
    assert "Going on from its newest, run 2" in again.stderr
    assert json.loads(command("report --study fees --json").stdout)["run"] == 4
    assert len(json.loads(command("report 1 --json").stdout)["facts"]) == 1
    assert list(map(json.loads, command("studies --json").stdout.splitlines())) == [
        {"study": "Fees", "run": 4, "runs": [4, 2, 1]},
        {"study": "first.json", "run": 3, "runs": [3]},
    ]
    assert "facts added" in command("studies").stdout


def test_a_study_that_cannot_be_meant_is_refused(command):
    command(VERIFY.format("facts.json"))
    Path("report.md").write_text("Acme has 40 shops.")
    for line, cause in {
        "report --study Feez": "no study named “Feez”",
        "recheck 1 --study Fees": "not both",
        "audit report.md --offline --study Fees": "a study of its own",
    }.items():
        result = command(line)
        assert (result.exit_code, cause in result.stderr) == (2, True)
