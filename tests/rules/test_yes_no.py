"""A yes or a no, read with its field."""

import pytest

from rules.twins import POLICY, URL, checked
from trustladder import verify

GRID = """# Norvik pricing

| Feature | Starter | Pro | Pro Plus |
| --- | --- | --- | --- |
| Single sign-on | ✗ | ✓ | ✓ |
| Audit log | — | | Yes |
| AI assistant | Coming soon | Add-on | ✓ (+$5) |
| Webhooks (coming soon) | ✓ | ✓ | ✓ |
| Priority support | No | No | Included |
| Exports | No limit | ✓ CSV only | ✓ |
| Remove branding | ✗ | ✓ | ✓ |
| Add-ons | | | |
| Backups | ✓ | ✓ | ✓ |
"""
BANG = """# Bảng giá Ví Y

| Gói | Hóa đơn điện tử | Xuất báo cáo |
| --- | --- | --- |
| Cơ bản | Không | Có |
| Nâng cao | Có | Sắp ra mắt |
"""
ICONS = """<h1>Norvik pricing</h1><table><tr><th></th><th>Starter</th><th>Pro</th></tr>
<tr><td>Single sign-on</td>
<td><i class="fa fa-times"></i></td>
<td><svg class="lucide lucide-check"></svg></td></tr>
<tr><td>Audit log</td>
<td><img src="/i.svg" alt="Not included"></td>
<td><svg aria-label="Included"></svg></td></tr>
<tr><td>Webhooks</td>
<td><i class="icon-check disabled"></i></td>
<td><img src="/img/tick.svg"></td></tr></table>
<h3>Team</h3><p>$9 a month</p>
<ul><li><i class="fa fa-check"></i> Shared boards</li>
<li><i class="fa fa-xmark"></i> Guest access</li></ul>"""


def answer(page, field, scope, quote=None, words=("yes", "no")):
    """The one of the two that is trusted, if any."""
    entity = "Norvik" if "Norvik" in page else "Ví Y"
    fact = {"entity": entity, "field": field, "scope": scope, "quote": quote or page}
    found = {word: checked(page, fact | {"value": word}) for word in words}
    trusted = [word for word in words if found[word]["grade"] == "MEDIUM"]
    for word in words:
        assert found[word]["needs_review"] == (word not in trusted)
        assert (
            word in trusted
            or [each["value"] for each in filter(None, [found[word]["suggestion"]])] == trusted
        )
    return " and ".join(trusted) or None


@pytest.mark.parametrize(
    ("row", "field", "answers"),
    [
        ("Single sign-on", "single sign-on", ["no", "yes", "yes"]),
        ("Single sign-on", "supports single sign-on", ["no", "yes", "yes"]),
        ("Single sign-on", "audit log", [None, None, None]),
        ("Audit log", "has audit logs", ["no", None, "yes"]),
        ("AI assistant", "AI assistant", [None, None, None]),
        ("Webhooks", "webhooks", [None, None, None]),
        ("Priority support", "priority support", ["no", "no", "yes"]),
        ("Priority support", "phone support", [None, None, None]),
        ("Exports", "exports", [None, None, "yes"]),
        ("Remove branding", "branding", [None, None, None]),
        ("Backups", "backups", [None, None, None]),
    ],
)
def test_a_grid_answers_in_the_fields_row_under_the_plans_column(row, field, answers):
    quote = next(line for line in GRID.splitlines() if line.startswith(f"| {row}"))
    assert [answer(GRID, field, plan, quote) for plan in ("Starter", "Pro plan", "Pro Plus")] == answers
    assert [answer(GRID, field, plan, quote) for plan in ("Enterprise", None)] == [None, None]


@pytest.mark.parametrize(
    ("field", "scope", "quote", "expected"),
    [
        ("hóa đơn điện tử", "gói Cơ bản", "Cơ bản Không Có", "không"),
        ("hỗ trợ xuất báo cáo", "Cơ bản", "Cơ bản Không Có", "có"),
        ("hóa đơn điện tử", "Cơ bản", "Nâng cao Có Sắp ra mắt", None),
        ("xuất báo cáo", "Nâng cao", "Nâng cao Có Sắp ra mắt", None),
    ],
)
def test_plans_may_run_down_the_rows(field, scope, quote, expected):
    assert answer(BANG, field, scope, quote, ("có", "không")) == expected


@pytest.mark.parametrize(
    ("field", "answers"),
    [("Single sign-on", ["no", "yes"]), ("Audit log", ["no", "yes"]), ("Webhooks", [None, "yes"])],
)
def test_icons_are_read_by_their_label_or_their_name(field, answers):
    assert [answer(ICONS, field, plan, field) for plan in ("Starter", "Pro")] == answers


def test_a_card_lists_what_it_lacks_beside_what_it_has():
    assert [answer(ICONS, each, "Team", each) for each in ("Shared boards", "Guest access")] == ["yes", "no"]


def test_a_table_may_have_no_header():
    page = "# Norvik\n\n| VPN | Yes |\n| Antivirus | No |"
    assert [answer(page, each, None, each) for each in ("VPN", "Antivirus")] == ["yes", "no"]


@pytest.mark.parametrize(
    ("sentence", "scope", "expected"),
    [
        ("The Team plan includes SSO.", "Team", "yes"),
        ("The Team plan includes SSO.", "Starter", None),
        ("The Team and Business plans include audit logs, SSO and backups.", "Team", "yes"),
        ("SSO is available on the Team plan.", "Team", "yes"),
        ("SSO is not available on the Team plan.", "Team", "no"),
        ("Team does not include audit logs, SSO or backups.", "Team", "no"),
        ("Team includes SSO at no extra cost.", "Team", "yes"),
        ("Team has no audit log, but it offers SSO.", "Team", "yes"),
        ("While Team doesn't offer audit logs, SSO or backups, it has an API.", "Team", None),
        ("Starter has email support, and Team adds SSO.", "Starter", None),
        ("Team has email support, and many users have asked for SSO.", "Team", None),
        ("Team includes everything except SSO.", "Team", None),
        ("Team has no SSO limits.", "Team", None),
        ("Team will include SSO.", "Team", None),
        ("Team offers SSO as an add-on.", "Team", None),
        ("Team offers SSO for $5 a month.", "Team", None),
        ("Team offers SSO if you pay yearly.", "Team", None),
        ("SSO offers better security.", None, None),
        ("Does Team include SSO?", "Team", None),
        ("Does Team include SSO? No, it does not.", "Team", "no"),
        ("Castell offers SSO.", None, None),
        ("SSO: no", None, "no"),
    ],
)
def test_a_sentence_says_it_with_its_polarity(sentence, scope, expected):
    assert answer(f"# Norvik\n\n{sentence}", "SSO", scope, sentence) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Ví Y có hỗ trợ hóa đơn điện tử.", "có"),
        ("Ví Y không hỗ trợ hóa đơn điện tử.", "không"),
        ("Ví Y chưa có hóa đơn điện tử.", "không"),
        ("Ví Y sắp có hóa đơn điện tử.", None),
        ("Ví Y không chỉ có ví trả sau mà còn có hóa đơn điện tử.", "có"),
    ],
)
def test_so_does_a_vietnamese_one(sentence, expected):
    assert answer(sentence, "hóa đơn điện tử", None, words=("có", "không")) == expected


def test_a_quote_cannot_cut_off_its_negation():
    assert answer("Norvik does not offer SSO on any plan.", "SSO", None, "offer SSO on any plan") == "no"


@pytest.mark.parametrize(
    ("sentence", "value", "outcome"),
    [("Norvik có SSO.", "có", "AGREE"), ("Norvik không có SSO.", "không", "CONFLICT")],
)
def test_answers_are_cross_checked_across_languages(sentence, value, outcome):
    pages = {URL: "Norvik offers SSO.", "https://news.example/a": sentence}
    facts = [
        {"entity": "Norvik", "field": "SSO", "value": word, "quote": text, "source_url": url}
        for word, (url, text) in zip(("Yes", value), pages.items(), strict=True)
    ]
    run = verify(facts, pages, POLICY, offline=True).to_dict()
    assert [each["status"] for each in run["facts"]] == ["OK", "OK"]
    assert run["findings"][0]["cross_check"] == outcome
