from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extract.reader import command, finding, found, printed, reply
from judge.model_server import KEY
from trustladder.extract.parts import LONGEST, OVERLAP, parts_of

FEE = "Ví Y thu phí rút 2.000đ mỗi giao dịch."
FILLER = "Ứng dụng có giao diện gọn và dễ dùng cho người mới.\n\n"
ASK = '--entity "Ví Y" --field "phí rút"'


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


@pytest.fixture(autouse=True)
def files(project):
    write("fees.html", f'<link rel="canonical" href="https://y.example/phi"><h1>Biểu phí</h1><p>{FEE}</p>')
    write("policy.toml", '[entities."Ví Y"]\nofficial = ["y.example"]\naliases = ["YPay"]')


@pytest.mark.parametrize("model", ["openai", "anthropic"], indirect=True)
def test_from_a_file_to_a_graded_report(model):
    model.respond = finding(found(FEE, "2.000đ"))
    run = printed(f"extract fees.html --url https://y.example/phi {ASK} --policy policy.toml")
    [fact] = run["facts"]
    assert (fact["status"], fact["tier"], fact["grade"], fact["agent"]) == (
        "OK",
        "official",
        "MEDIUM",
        "critic",
    )
    report = command(f"report {run['run']} --format md").stdout
    assert all(words in report for words in ("2.000đ", "Medium", "y.example/phi"))

    [call] = model.requests
    assert call.data["questions"][0]["entity_also_called"] == ["YPay"]
    form = call.body.get("response_format", {}).get("json_schema") or call.body["output_config"]["format"]
    row = form["schema"]["properties"]["facts"]["items"]
    assert list(row["properties"]) == row["required"] == ["quote", "question", "period", "scope", "value"]
    assert row["additionalProperties"] is False
    assert "$defs" not in form["schema"]


def test_neither_a_files_name_nor_its_markup_gives_it_a_tier(model):
    model.respond = finding(found(FEE, "2.000đ"))
    Path("old").mkdir()
    for name in ("y.example", "old/y.example"):
        write(name, Path("fees.html").read_text(encoding="utf-8"))
    run = printed(f"extract y.example old/y.example {ASK} --policy policy.toml")
    assert [(fact["tier"], fact["grade"]) for fact in run["facts"]] == [("secondary", "LOW")] * 2
    assert run["findings"][0]["independent_sources"] == 1


def test_what_the_model_makes_up_is_rejected_like_anyone_elses(model):
    facts = [
        found(FEE.replace("2.000", "1.000"), "1.000đ"),
        found(FEE, "3.000đ"),
        found("", "4.000đ"),
        found("N/A", "N/A"),
    ]
    model.respond = lambda call: call.say(reply(*facts))
    statuses = [fact["status"] for fact in printed(f"extract fees.html {ASK}")["facts"]]
    assert statuses == ["QUOTE_KHONG_KHOP", "VALUE_NOT_IN_QUOTE", "NO_QUOTE"]


@pytest.mark.parametrize(("label", "invented"), [("period", "2023"), ("scope", "khách hàng doanh nghiệp")])
def test_a_period_or_scope_that_the_model_makes_up_is_unconfirmed(model, label, invented):
    model.respond = finding(found(FEE, "2.000đ"), found(FEE, "2.000đ", **{label: invented}))
    run = printed(f"extract fees.html --url https://y.example/phi {ASK} --policy policy.toml")
    plain, made_up = run["facts"]
    assert (plain["grade"], plain["needs_review"]) == ("MEDIUM", False)
    assert (made_up["status"], made_up["grade"], made_up["needs_review"]) == ("OK", "LOW", True)
    assert (made_up["binding"][label], "UNCONFIRMED" in made_up["flags"]) == ("unknown", True)


def test_a_long_page_is_read_to_its_end_and_doubles_are_merged(model):
    last = "Ví Y có doanh thu năm 2025 là 900 tỷ đồng."
    write("long.txt", f"{FEE}\n\n{FILLER * 200}{FEE}\n\n{FILLER * 200}{last}")
    misquoted = found(FEE.replace("mỗi", "một"), "2.000 đồng")
    stated = [found(FEE, "2.000đ"), found(last, "900 tỷ đồng", 2, "2025")]
    model.respond = lambda call: call.say(
        reply(misquoted, *(f for f in stated if f["quote"] in call.data["text"]))
    )
    run = printed(f'extract long.txt {ASK} --field "doanh thu"')
    assert [(fact["field"], fact["period"], fact["status"]) for fact in run["facts"]] == [
        ("phí rút", None, "OK"),
        ("doanh thu", "2025", "OK"),
    ]
    assert len(model.requests) > 4


@given(
    st.lists(
        st.tuples(st.sampled_from(["x", "từ ", "Một câu. ", "dòng\n"]), st.integers(1, 3000)), max_size=6
    )
)
def test_parts_cover_the_text_and_overlap(runs):
    text = "".join(piece * times for piece, times in runs)
    parts = list(parts_of(text))
    assert (parts[0].start, parts[-1].end) == (0, len(text))
    assert all(part.end - part.start <= LONGEST for part in parts)
    assert all(one.start < next.start <= one.end - OVERLAP for one, next in pairwise(parts))


def test_the_rest_of_a_long_table_comes_with_its_header(model):
    rows = "".join(f"<tr><td>Dịch vụ số {number}<td>{number}.000đ" for number in range(1, 400))
    write("table.html", f"<h1>Biểu phí</h1><table><tr><th>Dịch vụ<th>Năm 2025{rows}</table>")
    command(f"extract table.html {ASK}")
    [last] = [call.data for call in model.requests if "399.000đ" in call.data["text"]]
    assert "Năm 2025" not in last["text"]
    assert last["above"] == ["Biểu phí", "| Dịch vụ | Năm 2025 |"]


def test_parts_over_the_cap_are_reported_and_the_run_says_that_it_is_incomplete(model, monkeypatch):
    monkeypatch.setenv("TRUSTLADDER_LLM_MAX_CALLS", "1")
    monkeypatch.setenv("TRUSTLADDER_LLM_PARALLEL", "1")
    write("long.txt", f"{FEE}\n\n{FILLER * 200}")
    model.respond = finding(found(FEE, "2.000đ"))
    result = command(f"extract long.txt {ASK}")
    assert "part 2, 3 of 3 of https://file.invalid/long.txt. The cap of 1 calls" in result.stderr
    assert "1 fact from incomplete extraction for Ví Y" in result.stdout


@pytest.mark.parametrize("bad", [found(FEE, "3.000đ", question=9), found(FEE, None), "none"])
def test_a_bad_item_costs_no_other_and_is_told(model, bad):
    model.respond = lambda call: call.say(reply(bad, found(FEE, "2.000đ")))
    result = printed(f"extract fees.html {ASK}")
    assert [fact["status"] for fact in result["facts"]] == ["OK"]
    assert "The others are kept" in str(result["unread"])


@pytest.mark.parametrize(
    ("respond", "cause"),
    [
        (lambda call: call.say(reply(found(FEE, "2.000đ")), "cut"), "cut off"),
        (lambda call: call.say("", "refused"), "refused"),
        (lambda call: call.say("The fee is 2.000đ."), "not in the form"),
        (lambda call: call.say(reply(found(FEE, "2.000đ", question=0))), "not in the form"),
        (lambda call: call.fail(503, "Busy"), "HTTP 503"),
        (lambda call: call.fail(401, KEY), "TRUSTLADDER_LLM_KEY"),
        (lambda call: call.fail(400, f"No good: {KEY}"), "No good: ***"),
    ],
)
def test_a_failure_is_never_taken_for_finding_nothing(model, respond, cause):
    model.respond = respond
    result = command(f"extract fees.html {ASK}")
    assert result.exit_code == 2
    assert cause in result.stderr
    assert KEY not in result.output
    assert "judged" not in result.output


def test_finding_nothing_stores_nothing(model):
    assert printed(f"extract fees.html {ASK}")["run"] is None
    assert command("report").exit_code == 2


def test_urls_are_fetched_behind_the_guard_and_a_dead_one_is_reported(model, server):
    model.respond = finding(found(FEE, "2.000đ"))
    line = f"extract {server.serve('/phi', f'<p>{FEE}</p>')} {server.url('/gone')} {ASK}"
    assert "--allow-private" in command(line).stderr
    assert not server.requests
    run = printed(f"{line} --allow-private")
    assert [fact["status"] for fact in run["facts"]] == ["OK"]
    assert ["HTTP 404" in gap for gap in run["unread"]] == [True]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"missing.pdf {ASK}", "missing.pdf"),
        (f"fees.html policy.toml --url https://y.example/phi {ASK}", "once for each file"),
        (f"fees.html policy.toml --url https://y.example --url http://y.example/ {ASK}", "both stand for"),
        (f"fees.html --url ftp://y.example {ASK}", "not an http"),
        ('fees.html --entity " " --field fee', "at least one competitor"),
    ],
)
def test_bad_input_costs_no_call(model, line, cause):
    result = command(f"extract {line}")
    assert (result.exit_code, cause in result.stderr, model.requests) == (2, True, [])


@pytest.mark.parametrize("language", ["en", "vi"])
def test_without_a_model_it_says_how_to_set_one(language):
    result = command(f"extract fees.html {ASK} --lang {language}")
    assert result.exit_code == 2
    assert "TRUSTLADDER_LLM_MODEL" in result.stderr
