import os

import pytest
from typer.testing import CliRunner

from trustladder import services
from trustladder.cli import app
from trustladder.sample import verify_sample
from trustladder.store import Store
from trustladder.ui import launch, session, sign_in
from trustladder.ui.access import Forbidden, Person, Role, SignIn

TEAM = {
    "URL": "https://ladder.team.example",
    "OIDC_ISSUER": "https://id.team.example/",
    "OIDC_CLIENT_ID": "trustladder",
    "OIDC_CLIENT_SECRET": "hush-client",
    "COOKIE_SECRET": "hush-cookie" * 3,
    "REVIEWERS": "Kim@Team.example, group:Analysts,\nid:Ab-7",
    "VIEWERS": "@team.example",
}


@pytest.fixture
def set_up(monkeypatch, tmp_path):
    """Sets variables. The environment is a copy, because launching writes to it."""
    monkeypatch.setattr(os, "environ", {**os.environ, "TRUSTLADDER_DB": str(tmp_path / "runs.db")})
    return lambda **settings: os.environ.update({f"TRUSTLADDER_{k}": v for k, v in settings.items()})


@pytest.fixture
def start(set_up, monkeypatch):
    """Runs the command with no server or socket. Gives its result, and what Streamlit was asked for."""
    asked = []
    monkeypatch.setattr("streamlit.web.cli.main", lambda arguments, **_: asked.extend(arguments))
    monkeypatch.setattr(launch, "_answers", lambda host, port: False)
    return lambda flags: (CliRunner().invoke(app, f"dashboard --no-browser {flags}"), asked)


def verified(email):
    return {"email": email, "email_verified": True}


@pytest.mark.parametrize(
    ("claims", "role"),
    [
        (verified("kim@TEAM.example"), Role.REVIEWER),
        ({"groups": ["Sales", "Analysts"]}, Role.REVIEWER),
        ({"groups": "Analysts"}, Role.REVIEWER),
        ({"sub": "Ab-7"}, Role.REVIEWER),
        (verified("minh@team.example"), Role.VIEWER),
        (verified("\N{KELVIN SIGN}im@team.example"), Role.VIEWER),
        (verified("kim@team.example.other.example"), None),
        (verified("kim@otherteam.example"), None),
        ({"email": "kim@team.example"}, None),
        ({"email": "kim@team.example", "email_verified": "false"}, None),
        ({"sub": "ab-7", "name": "kim@team.example", "groups": ["analysts"]}, None),
    ],
)
def test_a_role_is_given_only_to_those_listed(set_up, claims, role):
    set_up(**TEAM)
    assert SignIn().person({"sub": "1", **claims}).role is role


@pytest.mark.parametrize(
    ("claims", "role"),
    [
        (verified("minh@team.example"), None),
        (verified("minh@team.example") | {"hd": "other.example"}, None),
        (verified("minh@team.example") | {"hd": "team.example"}, Role.VIEWER),
        (verified("kim@team.example"), Role.REVIEWER),
    ],
)
def test_at_google_a_domain_is_only_its_workspace(set_up, claims, role):
    set_up(**TEAM | {"OIDC_ISSUER": "https://accounts.google.com"})
    assert SignIn().person({"sub": "1", **claims}).role is role


def test_userinfo_adds_only_what_the_token_left_out_and_only_of_that_account(set_up):
    set_up(**TEAM)
    token, door = {"sub": "1", "email": "kim@team.example"}, SignIn()
    assert door.completed(token, {"sub": "1", "groups": ["Sales", "Analysts"]})["groups"] == ["Analysts"]
    for claims, userinfo in (
        (token, verified("guest@other.example")),
        (token, {"email_verified": True}),
        (token | {"email_verified": False}, verified("kim@team.example")),
    ):
        assert door.person(door.completed(claims, {"sub": "1", **userinfo})).role is None
    with pytest.raises(ValueError, match="another account"):
        door.completed(token, {"sub": "2", "groups": ["Analysts"]})


@pytest.mark.parametrize(
    ("change", "more"),
    [
        ({}, ""),
        ({"OIDC_ISSUER": "https://team.okta.com"}, " groups"),
        ({"OIDC_SCOPES": "email,roles"}, " roles"),
    ],
)
def test_no_provider_is_asked_for_a_scope_that_it_may_not_know(set_up, change, more):
    set_up(**TEAM | change)
    assert SignIn().secrets()["auth"]["client_kwargs"]["scope"] == f"openid email profile{more}"


def test_a_display_name_cannot_pass_for_another_account():
    claims = {"sub": "9", "name": "Kim (kim@team.example)", "email": "kim@team.example"}
    assert SignIn().person(claims).name == "Kim (kim@team.example) (id:9)"


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "''", "192.0.2.7", "ladder.team.example"])
def test_listening_beyond_loopback_without_sign_in_is_refused(start, host):
    result, asked = start(f"--host {host}")
    assert (result.exit_code, asked) == (2, [])
    assert "--no-sign-in" in result.output


def test_it_can_be_asked_for_explicitly(start):
    result, asked = start("--host 0.0.0.0 --no-sign-in")
    assert result.exit_code == 0
    assert "--server.address=0.0.0.0" in asked


def test_with_sign_in_it_answers_to_its_own_name_and_no_secret_is_an_argument(start, set_up):
    set_up(**TEAM)
    _, asked = start("--host 0.0.0.0")
    assert {"--server.address=0.0.0.0", "--server.allowedHosts=ladder.team.example"} <= set(asked)
    assert "--server.allowedHosts=*" not in asked
    assert "hush" not in f"{asked} {SignIn()!r}"


@pytest.mark.parametrize(
    ("change", "flags", "told"),
    [
        *(({name: ""}, "", f"TRUSTLADDER_{name}") for name in TEAM if name != "VIEWERS"),
        ({"COOKIE_SECRET": "hush"}, "", "at least 32"),
        ({"OIDC_ISSUER": "hush-client"}, "", "TRUSTLADDER_OIDC_ISSUER"),
        ({"URL": "http://ladder.team.example"}, "", "https://"),
        ({"VIEWERS": "team.example"}, "", "“team.example”"),
        ({}, "--no-sign-in", "one or the other"),
    ],
)
def test_a_faulty_set_up_is_refused_without_showing_a_secret(start, set_up, change, flags, told):
    set_up(**TEAM | change)
    result, asked = start(flags)
    assert (result.exit_code, asked) == (2, [])
    assert told in " ".join(result.output.split())
    assert "hush" not in result.output


@pytest.fixture
def signed_in(set_up, monkeypatch):
    set_up(**TEAM)
    monkeypatch.setattr(session, "sign_in", SignIn)
    yield lambda role: monkeypatch.setattr(session, "person", lambda: Person("Minh", role))
    session._stores.clear()


@pytest.mark.parametrize("role", [Role.VIEWER, None])
def test_only_a_reviewer_can_write_or_open_a_page_added_later(signed_in, role):
    run = verify_sample()
    signed_in(role)
    assert not sign_in.opens("a-page-added-later")
    with pytest.raises(Forbidden):
        session.reviewer()
    with pytest.raises(Forbidden):
        services.save_run(session.store(), run, label="refused")
    signed_in(Role.REVIEWER)
    assert sign_in.opens("a-page-added-later")
    services.save_run(session.store(), run, label="saved")
    with Store() as store:
        assert [info.label for info in services.list_runs(store)] == ["saved"]
