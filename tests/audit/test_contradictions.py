"""What the source says otherwise is told apart from what could not be found in it."""

import pytest

from audit.test_verdicts import URL, Judge, audited
from trustladder import services
from trustladder.auditing.audit_report import audit_report
from trustladder.auditing.outcome import Audit
from trustladder.cli.audit import _summary
from trustladder.inputs.cited.reading import read_report
from trustladder.inputs.sources import to_snapshots
from trustladder.judge.interface import Opinion
from trustladder.reports.audit_page import audit_page
from trustladder.rules.policy import Policy
from trustladder.store import Store

FILING = """# Acme Inc. annual report

Statements of operations (in millions)

| | 2025 | 2024 |
| --- | --- | --- |
| Total net sales | $ 1,200 | $ 1,000 |
| Research and development | 310 | 280 |
| Operating income | 245 | 190 |
"""
# The source, a true sentence, and one that turns it round.
TURNED_ROUND = [
    ("Acme Corp acquired Bolt Labs.", "Bolt Labs was acquired by Acme", "Bolt Labs acquired Acme"),
    (
        "Acme Corp acquired Bolt Labs for $9 million.",
        "Acme bought Bolt Labs for $9 million",
        "Bolt Labs acquired Acme for $9 million",
    ),
    ("Ví Y đã mua lại Ví Z.", "Ví Z được Ví Y mua lại", "Ví Z đã mua lại Ví Y"),
    (
        "SenPay mua lại MoCa với giá 50 tỷ đồng.",
        "SenPay đã mua lại MoCa với giá 50 tỷ đồng",
        "SenPay được MoCa mua lại với giá 50 tỷ đồng",
    ),
    (
        "Ví Y chuyển phí rút từ 2.200đ sang 3.300đ.",
        "Ví Y đã chuyển phí rút từ 2.200đ sang 3.300đ",
        "Ví Y chuyển phí rút từ 3.300đ sang 2.200đ",
    ),
    (
        "Acme moved its fee from $2 to $3.",
        "Acme has moved its fee from $2 to $3",
        "Acme moved its fee from $3 to $2",
    ),
    (
        "Acme moved its office from Riga to Oslo.",
        "Acme has moved its office from Riga to Oslo",
        "Acme moved its office from Oslo to Riga",
    ),
    (
        "Ví Y dời trụ sở từ Hà Nội vào Đà Nẵng.",
        "Ví Y đã dời trụ sở từ Hà Nội vào Đà Nẵng",
        "Ví Y dời trụ sở từ Đà Nẵng vào Hà Nội",
    ),
    ("Bolt does not sell customer data.", "Bolt never sells customer data", "Bolt sells customer data"),
    ("Doanh thu của Ví Y giảm 12%.", "Doanh thu Ví Y giảm 12%", "Doanh thu của Ví Y tăng 12%"),
]


def sentence(claim, page=FILING, judge=None):
    return audited(f"{claim} ({URL}).", judge, page).to_dict("en")["sentences"][0]


@pytest.mark.parametrize(("page", "true", "wrong"), TURNED_ROUND)
def test_a_sentence_turned_round_is_contradicted_whatever_a_judge_says(page, true, wrong):
    assert sentence(true, page)["verdict"] == "SUPPORTED"
    said = sentence(wrong, page, Judge(Opinion(0.99, True)))
    assert (said["verdict"], said["contradicted"]) == ("UNSUPPORTED", True)


@pytest.mark.parametrize(
    ("page", "name", "alike"),
    [
        ("Last spring, {} bought a data centre.", "Microsoft", "MicroStrategy"),
        ("{} has 900 employees.", "Microsoft", "MicroStrategy"),
        ("{} has 900 employees.", "Universal", "Universe"),
        ("{} có 900 nhân viên.", "Vietcombank", "Vietcomreal"),
        ("Ngân hàng {} đã mở chi nhánh ở Lào.", "Vietcombank", "Vietcomreal"),
    ],
)
def test_names_are_compared_whole(page, name, alike):
    source = page.format(name)
    assert sentence(source.rstrip("."), source)["verdict"] == "SUPPORTED"
    said = sentence(page.format(alike).rstrip("."), source)
    assert (said["verdict"], said["contradicted"]) == ("UNSUPPORTED", False)


@pytest.mark.parametrize(
    "claim",
    [
        "Acme's revenue in 2025 was $1.2 billion",
        "In 2024, Acme reported R&D of $280 million",
        "Acme's operating income rose to $245 million in 2025, from $190 million in 2024",
        "Acme's revenue grew 20% in 2025",
        "Acme's revenue reached $1.2 billion in 2025, up 20% year over year",
    ],
)
def test_a_table_supports_a_sentence(claim):
    assert sentence(claim)["verdict"] == "SUPPORTED"


@pytest.mark.parametrize(
    "claim",
    [
        "Acme's revenue fell 20% in 2025",
        "Acme's R&D in 2025 was 310",
        "Since 1999, Acme's revenue in 2025 was $1.2 billion",
        "Acme's revenue fell to $1.2 billion in 2025",
        "Acme's operating income fell to $245 million in 2025, from $190 million in 2024",
    ],
)
def test_a_table_does_not_support_another_direction_scale_or_date(claim):
    assert sentence(claim)["verdict"] == "UNSUPPORTED"


@pytest.mark.parametrize(
    ("claim", "wrong", "right"),
    [
        ("Acme's revenue in 2025 was {}", "$1,000 million", "$1,200 million"),
        ("Acme's operating income in 2025 was {}", "$310 million", "$245 million"),
        ("Acme's operating income in 2025 was {}", "$254 million", "$245 million"),
        ("Acme's operating income in 2025 was {}", "$245 billion", "245 million USD"),
        ("Acme's revenue grew {} in 2025", "25%", "20.0%"),
    ],
)
def test_a_wrong_figure_comes_back_with_the_sources(claim, wrong, right):
    said = sentence(claim.format(wrong))
    assert (said["verdict"], said["contradicted"]) == ("UNSUPPORTED", True)
    assert said["source_figure"] in said["reason"]
    assert said["corrected"] == f"{claim.format(right)}."
    assert sentence(claim.format(right))["verdict"] == "SUPPORTED"


@pytest.mark.parametrize(
    ("claim", "page"),
    [
        ("Acme's marketing expense in 2025 was $77 million", FILING),
        ("Acme's revenue in 2023 was $900 million", FILING),
        ("Acme's revenue in Europe in 2025 was $400 million", FILING),
        ("Acme's revenue in 2025 was more than $900 million", FILING),
        ("Acme's operating income in 2025 was about $260 million", FILING),
        ("Bolt's revenue in 2025 was $800 million", FILING),
        ("Bolt merged with Acme", "Acme merged with Bolt."),
    ],
)
def test_what_may_be_true_is_not_contradicted(claim, page):
    assert not sentence(claim, page)["contradicted"]


def test_a_contradiction_looks_different_and_survives_a_regrade(tmp_path):
    claims = ("Acme's revenue in 2025 was $1,000 million", "Acme's rent in 2025 was $7 million")
    audit = audited(" ".join(f"{claim} ({URL})." for claim in claims), page=FILING)
    with Store(tmp_path / "db") as store:
        run = services.save_run(store, audit.run, label="report.md", audited=audit.report)
        after = services.load_audit(store, services.regrade_study(store, run, Policy(fresh_days=9)))
    assert [each.mark for each in after.sentences.values()] == ["CONTRADICTED", "UNSUPPORTED"]
    page, terminal = audit_page(after, "report.md", "en").decode(), "\n".join(_summary(after, "en"))
    assert page.count('class="note CONTRADICTED"') == page.count('class="note UNSUPPORTED"') == 1
    assert "in 2025 was $1,200 million.</ins>" in page
    assert "≠ Contradicted: The source gives" in terminal
    assert "✗ Unsupported: " in terminal


def test_a_dead_link_is_mentioned_beside_a_good_one_and_alone_is_unverifiable():
    expired = "https://vertexaisearch.cloud.google.com/grounding-api-redirect/abc"
    text = f"Acme has 40 shops ({expired}) ({URL}).\n\nAcme has 40 shops ({expired})."
    sources = [{"url": URL, "text": "Acme has 40 shops."}, {"url": expired, "text": "Gone", "status": 404}]
    report = read_report(text.encode(), "report.md")
    audit = Audit.of(report, audit_report(report, to_snapshots(sources), Policy(), True))
    assert [(each["verdict"], each["unread_urls"]) for each in audit.to_dict("en")["sentences"]] == [
        ("SUPPORTED", [expired]),
        ("UNVERIFIABLE", []),
    ]
    assert "google.com is also cited, but could not be read" in audit_page(audit, "r", "en").decode()
    assert expired in _summary(audit, "vi")[-1]
