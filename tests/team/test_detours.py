from datetime import date

from sources.wayback import Wayback
from team.fees import page, verified, write_facts


def test_the_workers_ask_the_archive_as_a_single_process_does(postgresql, server, start, monkeypatch):
    db, url = postgresql(), server.url("/gone")
    write_facts([url])
    with Wayback() as wayback:
        monkeypatch.setenv("TRUSTLADDER_ARCHIVE_URL", wayback.url(""))
        wayback.capture(url, f"{date.today():%Y%m%d}", page(0))
        wayback.capture(url, f"{date.today().year + 1}0101", page(1))  # newer, but without the quote
        start("worker", "--allow-private", "--db", db)
        queued = verified(db, "--archive", "--queue")
        assert queued == verified("alone.db", "--archive")
    assert queued["facts"][0]["flags"] == ["ARCHIVED"]
