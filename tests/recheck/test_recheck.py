from datetime import date

import pytest

from judge.model_server import ModelServer, critique
from recheck.site import FEE, page, study
from trustladder import services
from trustladder.judge import open_judge
from trustladder.reports.model import Report
from trustladder.rules.finding import Grade, Ruling
from trustladder.rules.verdict import Flag, Status


def again(store):
    return services.recheck_study(store, allow_private=True)


def site(store, run_id):
    return services.load_run(store, run_id).facts[0]


def decide(store, run_id, choice, item="fact:site"):
    version = services.open_item(store, run_id, item).version
    return services.decide(
        store, run_id, item, choice, by="Lan", version=version, note="I looked.", allow_private=True
    )


def is_changed(graded):
    standing = (graded.verdict.status, graded.grade, graded.needs_review)
    return Flag.SOURCE_CHANGED in graded.flags and standing == (Status.OK, Grade.LOW, True)


@pytest.mark.parametrize(
    ("header", "condition", "value"),
    [
        ("ETag", "If-None-Match", '"v1"'),
        ("Last-Modified", "If-Modified-Since", "Mon, 05 Jan 2026 08:00:00 GMT"),
    ],
)
def test_an_unchanged_page_is_confirmed_without_a_download(store, server, header, condition, value):
    def respond(request):
        same = request.headers[condition] == value
        request.answer(status=304) if same else request.answer(page(), headers={header: value})

    first = study(store, server.handle("/fees", respond))
    services.recommend(store, first, "Undercut them.", ["site"], by="Lan")
    again(store)
    last = again(store)
    assert [each.headers[condition] for each in server.requests if each.path == "/fees"] == [
        None,
        value,
        value,
    ]
    assert site(store, last).grade is Grade.HIGH
    assert services.run_info(store, last).as_of == date.today()
    assert [each.downgraded for each in services.list_recommendations(store, last)] == [False]
    assert not Report.load(store, last).changes.findings


def test_validators_are_not_sent_to_another_address(store, server):
    study(store, server.serve("/fees", page(), headers={"ETag": '"v1"'}))
    server.serve("/fees", status=301, headers={"Location": server.serve("/new", page("3.000đ"))})
    assert is_changed(site(store, again(store)))
    assert server.requests[-1].headers["If-None-Match"] is None


@pytest.mark.parametrize("answer", [{"body": page("3.000đ")}, {"status": 404}], ids=["edited", "removed"])
def test_a_vanished_quote_stays_flagged_until_it_is_back(store, server, answer):
    first = study(store, server.serve("/fees", page()))
    server.serve("/fees", **answer)
    assert is_changed(site(store, again(store)))
    third = again(store)
    assert is_changed(site(store, third))
    assert not Report.load(store, third).changes.findings
    regraded = services.regrade_study(store, third, services.last_policy(store))
    assert is_changed(site(store, regraded))
    assert "2.000đ" in services.open_item(store, regraded, "fact:site").former_text
    assert site(store, first).grade is Grade.HIGH
    server.serve("/fees", page())
    assert site(store, again(store)).grade is Grade.HIGH


def test_a_page_that_is_down_is_neither_changed_nor_confirmed(store, server):
    study(store, server.serve("/fees", page()))
    server.serve("/fees", status=503)
    down = again(store)
    graded = site(store, down)
    assert (graded.verdict.status, graded.flags) == (Status.SOURCE_UNREADABLE, ())
    assert Report.load(store, down).changes.findings[0].how == ("fell", "unreadable")
    server.serve("/fees", page("3.000đ"))
    retry = decide(store, down, services.Retry(), services.list_items(store, down)[0].id)
    assert is_changed(site(store, down))
    services.undo(store, down, retry.id, by="Lan")
    assert is_changed(site(store, again(store)))


@pytest.mark.parametrize(
    ("notice", "is_news"),
    [
        ("Phí này không còn áp dụng.", True),
        ("Từ nay rút tiền được miễn phí.", True),
        ("Không cần hẹn trước.", False),
    ],
)
def test_a_notice_that_withdraws_a_fee_is_a_change(store, server, notice, is_news):
    study(store, server.serve("/fees", page()))
    server.serve("/fees", page(more=notice))
    assert [is_changed(site(store, again(store))) for _ in range(2)] == [is_news] * 2


def test_a_quote_that_was_never_there_is_not_called_a_change(store, server):
    study(store, server.serve("/fees", page("3.000đ")))
    graded = site(store, again(store))
    assert (graded.verdict.status, graded.flags) == (Status.QUOTE_KHONG_KHOP, ())


def test_robots_txt_is_honoured(store, server):
    study(store, server.serve("/fees", page()))
    server.serve("/robots.txt", "User-agent: *\nDisallow: /fees")
    assert site(store, again(store)).verdict.status is Status.SOURCE_UNREADABLE
    assert server.hits("/fees") == 1


def test_private_addresses_need_leave_each_time(store, server):
    study(store, server.serve("/fees", page()))
    assert site(store, services.recheck_study(store)).verdict.status is Status.SOURCE_UNREADABLE
    assert len(server.requests) == 1


def test_an_offline_run_fetches_nothing(store, server):
    study(store, server.serve("/fees", page()), offline=True)
    assert services.run_info(store, again(store)).offline
    assert server.requests == []


def test_a_source_that_a_reviewer_supplied_is_not_fetched(store, server):
    first = study(store, server.serve("/fees", status=403))
    decide(store, first, services.Supply(page()), services.list_items(store, first)[0].id)
    assert site(store, again(store)).verdict.status is Status.OK
    assert len(server.requests) == 1


@pytest.mark.parametrize("db", ["sqlite", "postgresql"], indirect=True)
def test_an_accept_lapses_while_its_page_is_down_and_comes_back_with_it(store, server):
    first = study(
        store, server.serve("/fees", page()), quote="Ví Y thu phí rút 2.000đ cho mỗi lần về ngân hàng."
    )
    decide(store, first, services.Accept())
    server.serve("/fees", status=503)
    assert site(store, again(store)).grade is Grade.REJECTED
    server.serve("/fees", page())
    assert site(store, again(store)).ruling is Ruling.ACCEPT
    server.serve("/fees", page("3.000đ"))
    assert site(store, again(store)).grade is Grade.REJECTED


def test_an_accepted_change_is_not_asked_about_again(store, server):
    study(store, server.serve("/fees", page()))
    server.serve("/fees", page().replace("cho mỗi giao dịch", "mỗi lần"))
    decide(store, again(store), services.Accept())
    assert site(store, again(store)).grade is Grade.HIGH


def test_a_fixed_fact_keeps_its_fix_when_its_quote_vanishes(store, server):
    first = study(store, server.serve("/fees", page()), value="9.000đ")
    decide(store, first, services.Fix(quote=FEE.format("2.000đ"), value="2.000đ"))
    server.serve("/fees", page("3.000đ"))
    for run_id in (again(store), again(store), services.regrade_study(store, 3, services.last_policy(store))):
        assert is_changed(site(store, run_id))
        assert site(store, run_id).fact.value == "2.000đ"


def test_no_edit_to_a_page_brings_back_a_rejected_figure(store, server):
    first = study(store, server.serve("/fees", page("5.000đ")), value="5.000đ")
    decide(store, first, services.Reject(("site",)), "conflict:0")
    for answer in ({"status": 503}, {"body": page("5.000đ", "Xin cảm ơn.")}, {"body": page("6.000đ")}):
        server.serve("/fees", **answer)
        run_id = again(store)
        assert site(store, run_id).ruling is Ruling.REJECT
        assert services.run_info(store, run_id).open == 0


def test_the_judges_flag_outlasts_a_page_that_was_down_and_edited(store, server, monkeypatch):
    first = study(store, server.serve("/fees", page()))
    with ModelServer("openai") as model:
        model.respond = lambda call: call.say(critique("not_stated"))
        for name, value in model.environment.items():
            monkeypatch.setenv(name, value)
        services.judge_run(store, first, open_judge("llm"))
        server.serve("/fees", status=503)
        again(store)
        server.serve("/fees", page().replace("Biểu phí", "Bảng giá"))
        assert Flag.JUDGE_UNSUPPORTED in site(store, again(store)).flags
        server.serve("/fees", page("3.000đ"))
        judged = site(store, services.judge_run(store, again(store), open_judge("llm")))
    assert is_changed(judged)
    assert Flag.JUDGE_UNSUPPORTED in judged.flags
