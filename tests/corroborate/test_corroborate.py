import json
from pathlib import Path

import pytest

from corroborate import search_server
from extract.reader import command, finding, found, printed
from judge import model_server
from trustladder import services
from trustladder.store import Store

OFFICIAL = "Phí rút là 2.468đ cho mọi giao dịch chuyển về tài khoản ngân hàng liên kết."
AGREEING, DIFFERING = "Ví Y thu phí rút 2.468đ.", "Phí rút của Ví Y là 3.000đ."
FACT = {
    "entity": "Ví Y",
    "field": "phí rút",
    "value": "2.468đ",
    "source_url": "https://y.example/phi",
    "quote": OFFICIAL,
}
POLICY = {
    "press": ["bao.example", "tin.example"],
    "official": ["nhnn.example"],
    "owners": [["y.example", "ypay.example"]],
    "entities": {"Ví Y": {"official": ["y.example"]}},
}


def verified(pages=None, facts=(FACT,), options=""):
    """Stores a run from files. Every cited page is supplied."""
    pages = {"https://y.example/phi": OFFICIAL, **(pages or {})}
    sources = [{"url": url, "text": text, "published": "2026-06-01"} for url, text in pages.items()]
    for name, content in (("facts", facts), ("sources", sources), ("policy", POLICY)):
        Path(f"{name}.json").write_text(json.dumps(content))
    return printed(
        f"verify facts.json --sources sources.json --policy policy.json --as-of 2026-06-30 {options}"
    )


def article(text):
    return f'<meta charset="utf-8"><meta property="article:published_time" content="2026-06-10"><p>{text}</p>'


def added(run):
    return [(fact["source_url"], fact["value"]) for fact in run["facts"] if fact["id"] in run["added"]]


def test_from_a_file_to_a_higher_grade_with_no_model_or_search():
    assert verified({"https://bao.example/a": AGREEING})["findings"][0]["grade"] == "MEDIUM"
    result = command("corroborate 1")
    assert "Ví Y · phí rút: Medium → High\n    Agrees: 2.468đ · https://bao.example/a" in result.stdout
    assert all(name in result.stderr for name in ("TRUSTLADDER_LLM_URL", "TRUSTLADDER_SEARCH_URL"))
    assert [printed(f"report {run}")["findings"][0]["grade"] for run in (1, 2)] == ["MEDIUM", "HIGH"]
    assert "bao.example/a" in command("report 2 --format md").stdout
    assert "No finding is short" in command("corroborate").stdout


def test_a_source_that_differs_is_added_too_but_only_once():
    verified({"https://bao.example/a": DIFFERING})
    assert "Differs: 3.000đ" in command("corroborate").stdout
    again = printed("corroborate")
    assert (again["run"], again["added"], again["findings"][0]["cross_check"]) == (2, [], "CONFLICT")


@pytest.mark.parametrize(
    "page",
    [
        {"https://tin.y.example/a": AGREEING},
        {"https://ypay.example/a": AGREEING},
        {"https://bao.example/thong-cao-bao-chi/a": AGREEING},
        {"https://bao.example/a": f"{AGREEING} {OFFICIAL}"},
    ],
    ids=["subdomain", "owner", "press release", "reprint"],
)
def test_a_page_that_is_not_independent_is_not_even_read(page, model):
    verified(page)
    assert (printed("corroborate")["added"], model.requests) == ([], [])


def test_decisions_and_recommendations_follow_and_a_rejected_page_stays_out():
    limit = {
        "entity": "Ví Y",
        "field": "hạn mức",
        "value": "5 triệu",
        "quote": "Hạn mức của Ví Y là 5 triệu.",
    }
    pages = {
        f"https://{host}.example/a": f"{text} {limit['quote']}"
        for host, text in (
            ("nhnn", "Cơ quan quản lý vừa rà soát xong các ví điện tử."),
            ("tin", "Phóng viên đã thử nhiều ứng dụng trong tuần qua."),
        )
    }
    rejected = {
        **FACT,
        "id": "5",
        "source_url": "https://blog.example/a",
        "quote": DIFFERING,
        "value": "3.000đ",
    }
    facts = [FACT, *({**limit, "source_url": url} for url in pages), rejected]
    verified({**pages, "https://blog.example/a": DIFFERING, "https://bao.example/a": AGREEING}, facts)
    with Store() as store:
        services.decide(
            store, 1, services.fact_item("5"), services.Reject(), by="Lan", version=0, note="Sai."
        )
        services.recommend(store, 1, "Nâng hạn mức.", ["2"], by="Lan")
        run = printed("corroborate")
        assert [each.text for each in services.list_recommendations(store, 2)] == ["Nâng hạn mức."]
    assert (run["added"], added(run)) == (["6"], [("https://bao.example/a", "2.468đ")])
    assert [(fact["decision"], fact["grade"]) for fact in run["facts"][3:]] == [
        ("reject", "REJECTED"),
        (None, "HIGH"),
    ]


@pytest.mark.parametrize("search", ["searxng", "tavily"], indirect=True)
def test_found_pages_are_read_by_the_model_and_the_value_is_told_to_nobody(
    search, model, server, site, project
):
    verified()
    loose = "Ai rút tiền khỏi Ví Y cũng mất 3.000đ."
    for path in ("/blog", "/news", "/own"):
        server.serve(path, article(loose))
    search.urls = [site("blog.example", "/blog"), site("y.example", "/own"), site("bao.example", "/news")]
    model.respond = finding(found(loose, "3.000đ"))
    run = printed("corroborate --pages 1 --allow-private")
    assert added(run) == [(search.urls[2], "3.000đ")]
    assert [request.path for request in server.requests] == ["/robots.txt", "/news"]
    assert [query.text for query in search.requests] == ["Ví Y phí rút"]
    assert ["468" in json.dumps(call.body, ensure_ascii=False) for call in model.requests] == [False]
    stored = b"".join(file.read_bytes() for file in project.glob("runs.db*"))
    assert not any(key.encode() in stored for key in (search_server.KEY, model_server.KEY))


def test_the_entitys_own_site_is_searched_when_it_has_not_been_heard(search, server, site):
    verified(
        {"https://bao.example/a": AGREEING},
        [{**FACT, "source_url": "https://bao.example/a", "quote": AGREEING}],
    )
    server.serve("/bieu-phi", article("Phí rút: 2.468đ/giao dịch"))
    search.respond = lambda query: query.list(
        *[site("y.example", "/bieu-phi")] * ("site:y.example" in query.text)
    )
    assert printed("corroborate --allow-private")["findings"][0]["grade"] == "HIGH"


@pytest.mark.parametrize("label", [{"scope": "gói 2.468đ"}, {"field": "phí rút 2468 đồng"}])
def test_labels_that_state_the_value_are_sent_nowhere(label, search, model):
    verified({"https://bao.example/a": AGREEING}, [{**FACT, **label}])
    assert ["state its value" in gap for gap in printed("corroborate")["unread"]] == [True]
    assert search.requests == model.requests == []


@pytest.mark.parametrize(
    "reading",
    [
        found("Ví Y thu phí rút 2.468đ.", "2.468đ"),
        found("Ví Y thu phí rút tối đa 9.000đ.", "9.000đ"),
        found("Năm 2019 Ví Y thu phí rút 1.000đ.", "1.000đ", period="2019"),
        found("Ví Y thu phí rút 2 USD.", "2 USD"),
    ],
    ids=["invented", "clipped", "another period", "another currency"],
)
def test_a_models_reading_that_would_only_need_review_is_left_out(reading, model):
    verified(
        {
            "https://bao.example/a": "Ví Y thu phí rút tối đa 9.000đ. Năm 2019 Ví Y thu phí rút 1.000đ. "
            "Ví Y thu phí rút 2 USD."
        }
    )
    model.respond = lambda call: call.say(json.dumps({"facts": [reading]}))
    assert "1 reading was left out" in command("corroborate").stdout
    assert printed("report")["run"] == 1


def test_code_reads_stored_sources_before_any_model_or_search(search, model):
    verified({"https://bao.example/a": AGREEING})
    assert (len(printed("corroborate")["added"]), search.requests, model.requests) == (1, [], [])


def test_a_verification_offers_a_command_that_asks_no_model_or_search(search, model):
    verified({"https://bao.example/a": "Ai rút tiền khỏi Ví Y cũng mất ít nhiều."})
    offered = command("verify facts.json --sources sources.json --policy policy.json").stdout
    assert "  trustladder corroborate 2 --stored --db " in offered
    result = command("corroborate 2 --stored")
    assert ("Nothing was added" in result.stdout, "TRUSTLADDER" in result.stderr) == (True, False)
    assert search.requests == model.requests == []
    assert command("corroborate --stored --search").exit_code == 2


def test_a_run_made_offline_is_searched_for_only_when_asked(search):
    verified(options="--offline")
    assert ("--search" in command("corroborate").stderr, search.requests) == (True, [])
    command("corroborate --search")
    assert len(search.requests) == 1


def test_asking_for_a_search_that_is_not_set_says_how_to_set_it():
    verified()
    result = command("corroborate --search --lang vi")
    assert (result.exit_code, "TRUSTLADDER_SEARCH_URL" in result.stderr) == (2, True)


def test_found_pages_honour_the_guard_and_robots_and_are_judged_by_where_they_lead(search, server, site):
    verified()
    server.serve("/robots.txt", "User-agent: *\nDisallow: /closed")
    server.serve("/closed", article(AGREEING))
    server.serve("/own", article(AGREEING))
    server.serve("/moved", status=301, headers={"Location": site("y.example", "/own")})
    search.urls = [site("bao.example", "/closed"), site("tin.example", "/moved")]
    assert ["private address" in gap for gap in printed("corroborate")["unread"]] == [True, True]
    assert not server.requests
    run = printed("corroborate --allow-private")
    assert (run["added"], ["robots.txt" in gap for gap in run["unread"]]) == ([], [True])
    assert (server.hits("/closed"), server.hits("/own")) == (0, 1)


def test_failures_of_the_model_and_the_search_are_reported(search, model):
    verified({"https://bao.example/a": "Ai rút tiền khỏi Ví Y cũng mất ít nhiều."})
    model.respond, search.respond = lambda call: call.fail(503, "Busy"), lambda query: query.fail(403)
    first, second = printed("corroborate")["unread"]
    assert ("bao.example/a" in first, "HTTP 503" in first) == (True, True)
    assert ("Ví Y · phí rút" in second, "search.formats" in second) == (True, True)


def test_a_result_that_the_run_could_not_read_is_reported_and_not_replaced(search, server, site):
    search.urls = [site("bao.example", "/a")]
    server.serve("/a", article(AGREEING))
    verified(facts=[FACT, {**FACT, "field": "phí nạp", "source_url": search.urls[0]}], options="--offline")
    run = printed("corroborate --search --allow-private")
    assert (run["added"], [search.urls[0] in gap for gap in run["unread"]], server.requests) == (
        [],
        [True],
        [],
    )


@pytest.mark.parametrize(("newcomer", "waiting"), [(AGREEING, 0), ("Ví Y tính phí rút 5.000đ.", 1)])
def test_a_settled_conflict_reopens_only_for_a_new_rival(newcomer, waiting):
    rival = {**FACT, "source_url": "https://blog.example/a", "quote": DIFFERING, "value": "3.000đ"}
    verified({"https://blog.example/a": DIFFERING, "https://bao.example/a": newcomer}, [FACT, rival])
    with Store() as store:
        [item] = services.list_items(store, 1)
        services.decide(store, 1, item.id, services.Settle("1"), by="Lan", version=item.version)
        assert services.run_info(store, printed("corroborate")["run"]).open == waiting
        assert services.run_info(store).id == 2
