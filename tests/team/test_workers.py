"""Real workers on a real PostgreSQL."""

import json
import subprocess
import sys
import threading
import time
from datetime import UTC, date, datetime
from itertools import pairwise

import pytest
from sqlalchemy import text

from reports import study
from team.fees import command, count, fact, page, verified, wait_until, write_facts
from trustladder import services
from trustladder.inputs.facts import to_facts
from trustladder.inputs.policy import to_policy
from trustladder.inputs.sources import to_snapshots
from trustladder.reports.model import Report
from trustladder.rules.policy import Policy
from trustladder.team import batches, jobs, schedule
from web_server import Request, WebServer


@pytest.fixture
def db(postgresql):
    return postgresql()


def change(store, statement):
    with store.writing() as session:
        session.execute(text(statement))


def order(urls, allow_private=True):
    facts = to_facts([fact(number, url) for number, url in enumerate(urls)])
    return services.Order("fees", facts, {}, Policy(), date.today(), allow_private=allow_private)


def test_a_batch_outlives_a_worker_and_ends_as_in_a_single_process(db, store, server, start):
    with WebServer() as other:
        urls = [(server, other)[n % 2].serve(f"/{n}", page(n)) for n in range(8)]
        write_facts([*urls, other.url("/gone"), "not an address", "http://[bad"])
        alone = verified("alone.db")
        server.requests.clear()
        other.requests.clear()
        released = threading.Event()
        server.handle("/6", lambda request: released.wait(90))

        doomed = start("worker", "--jobs", "1", "--allow-private", "--db", db)
        asking = start("verify", "facts.json", "--queue", "--json", "--allow-private", "--db", db)
        wait_until(lambda: server.hits("/6") and count(store, "arrivals") == 3)
        start("worker", "--allow-private", "--db", db)
        wait_until(lambda: count(store, "parts") == 1)  # the second worker has done the other host
        doomed.kill()
        doomed.wait()
        # Its minute of silence passes at once. A short time-out would take a busy worker for dead too.
        change(store, "UPDATE procrastinate_workers SET last_heartbeat = now() - interval '1h' WHERE id = 1")
        server.serve("/6", page(6))
        released.set()
        assert services.list_runs(store) == []
        output, _ = asking.communicate(timeout=90)

    assert json.loads(output) == alone
    assert {each["grade"] for each in alone["facts"]} >= {"LOW", "REJECTED"}
    assert sorted(request.path for request in server.requests) == ["/0", "/2", "/4", "/6", "/6"]
    assert len(other.requests) == 5
    assert [count(store, rows) for rows in ("runs", "arrivals", "parts")] == [1, 0, 0]


def test_two_workers_take_turns_on_a_host_and_log_no_password(db, store, server, start, monkeypatch):
    monkeypatch.setattr(batches, "SOURCES_A_JOB", 1)
    monkeypatch.setenv("TRUSTLADDER_HOST_PAUSE_SECONDS", "0.2")
    times = []
    url = server.handle("/", lambda request: (times.append(time.monotonic()), request.answer(page(0))))
    server.routes |= {f"/{number}": server.routes["/"] for number in range(4)}
    urls = [f"{url}{number}".replace("//", "//me:sesame@") for number in range(4)]
    deadly = batches.submit(store, order(urls[:1]))
    change(store, "UPDATE procrastinate_jobs SET attempts = 5")  # as if it had ended five workers
    workers = [start("worker", "--allow-private", "--db", db.replace("@", ":hunter2@")) for _ in range(2)]
    wait_until(lambda: count(store, "procrastinate_workers") == 2)

    both = [batches.submit(store, order(urls[:2])), batches.submit(store, order(urls[2:]))]
    wait_until(lambda: all(batches.status(store, batch).run_id for batch in both))
    assert len(times) == 4
    assert all(later - earlier >= 0.2 for earlier, later in pairwise(times))

    assert "given up" in batches.status(store, deadly).problem.say()
    assert (count(store, "runs"), len(times)) == (2, 4)

    for worker in workers:
        worker.terminate()
    assert [worker.wait(90) for worker in workers] == [0, 0]
    logs = "".join(worker.log.read_text() for worker in workers)
    assert "Starting job fetch" in logs
    assert "hunter2" not in logs and "sesame" not in logs


def test_jobs_that_are_done_twice_at_once_make_one_run(store, server, monkeypatch):
    batch = batches.submit(store, order([server.serve("/0", page(0))]))
    for _ in range(2):
        jobs.fetch(store, batch, 0, allow_private=True)
    assert server.hits("/0") == 1

    save_order = jobs.save_order

    def overtaken(*given, **more):
        monkeypatch.setattr(jobs, "save_order", save_order)
        jobs.grade(store, batch)
        return save_order(*given, **more)

    monkeypatch.setattr(jobs, "save_order", overtaken)
    jobs.grade(store, batch)
    jobs.grade(store, batch)
    assert [info.id for info in services.list_runs(store)] == [batches.status(store, batch).run_id]


def test_a_judged_batch_ends_only_when_its_report_has_been_read(store, server, model, monkeypatch):
    batch = batches.submit(store, order([server.serve("/0", page(0))]), "llm")
    jobs.fetch(store, batch, 0, allow_private=True)
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr(services, "read_report", None)  # the worker dies after saving the run
        jobs.grade(store, batch)
    assert (count(store, "runs"), batches.status(store, batch).run_id) == (1, None)

    jobs.grade(store, batch)
    assert (count(store, "runs"), batches.status(store, batch).run_id) == (1, 1)
    assert [each.supported for each in Report.load(store).sentences] == [True]


def test_supplied_sources_and_the_policy_reach_the_workers(store):
    given = to_facts(study.FACTS), to_snapshots(study.SOURCES), to_policy(study.POLICY)
    asked = services.Order("study", *given, date.today(), offline=True)
    jobs.grade(store, batches.submit(store, asked))
    assert services.load_run(store).to_dict() == services.verify_order(store, asked)[1].to_dict()


@pytest.mark.parametrize(("asked", "allowed"), [(True, False), (False, True)])
def test_a_private_address_needs_both_the_batch_and_the_worker(store, server, asked, allowed):
    batch = batches.submit(store, order([server.serve("/0", page(0))], asked))
    jobs.fetch(store, batch, 0, allow_private=allowed)
    jobs.grade(store, batch)
    assert server.requests == []
    assert services.load_run(store).facts[0].needs_review


def test_a_scheduled_recheck_posts_what_changed(db, store, server, start, monkeypatch):
    write_facts([server.serve("/0", page(0))])
    verified(db)
    server.serve("/0", page(1))
    posts = []

    def take(request):
        posts.append(json.loads(request.rfile.read(int(request.headers["Content-Length"]))))
        request.answer()

    monkeypatch.setattr(Request, "do_POST", take, raising=False)
    monkeypatch.setenv("TRUSTLADDER_WEBHOOK", server.url("/hook"))
    start("worker", "--recheck", "1", "--cron", "* * * * *", "--allow-private", "--db", db)
    wait_until(lambda: posts)
    assert posts[0]["run"] == 2
    assert "source_changed" in posts[0]["changes"]["findings"][0]["how"]


def test_a_recheck_takes_its_hosts_turn_and_makes_one_run_however_often_it_is_done(db, store, server):
    urls = [server.serve(f"/{number}", page(number), headers={"ETag": "one"}) for number in range(2)]
    write_facts(urls)
    verified(db)
    server.serve("/robots.txt", "User-agent: *\nDisallow: /1")
    due = datetime.now(UTC)
    twice = [schedule.recheck(store, 1, due, allow_private=True) for _ in range(2)]
    batches.submit(store, order(urls))
    assert count(store, "(SELECT DISTINCT lock FROM procrastinate_jobs) AS locks") == 1

    for batch in twice * 2:
        jobs.fetch(store, batch, 0, 1, allow_private=True)
        jobs.regrade(store, batch, 1)
    assert schedule.recheck(store, 1, due, allow_private=True) is None
    assert [batches.status(store, batch).run_id for batch in twice] == [2, 2]
    assert [each.verdict.status for each in services.load_run(store).facts] == ["OK", "SOURCE_UNREADABLE"]
    assert (server.requests[-1].headers["If-None-Match"], server.hits("/1")) == ("one", 1)
    assert schedule.recheck(store, 1, datetime.now(UTC), allow_private=True)


@pytest.mark.parametrize(("run", "said"), [(1, "not a cron schedule"), (7, "no run 7")])
def test_a_bad_schedule_is_refused_at_once(db, run, said):
    write_facts(["https://fees.example/"])
    verified(db, "--offline")
    result = command("worker", "--recheck", run, "--cron", "weekly", "--db", db)
    assert (result.exit_code, said in result.stderr) == (2, True)


@pytest.mark.parametrize("words", [["worker"], ["verify", "facts.json", "--queue"]])
def test_sqlite_is_refused(words):
    write_facts(["https://fees.example/"])
    result = command(*words)
    assert (result.exit_code, "need PostgreSQL" in result.stderr) == (2, True)


def test_the_base_install_never_imports_the_extra():
    write_facts(["https://fees.example/"])
    program = (
        "import sys; sys.modules.update(psycopg=None, procrastinate=None, authlib=None)\n"
        "from trustladder.cli import main; main()"
    )
    subprocess.run([sys.executable, "-c", program, "verify", "facts.json", "--offline"], check=True)
