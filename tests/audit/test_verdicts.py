import pytest

from trustladder import services
from trustladder.auditing.audit_report import audit_report
from trustladder.auditing.outcome import Audit
from trustladder.inputs.cited.reading import read_report
from trustladder.inputs.sources import to_snapshots
from trustladder.judge.interface import NotJudged, Opinion
from trustladder.messages import message
from trustladder.reports.audit_page import audit_page
from trustladder.rules.policy import Policy
from trustladder.store import Store

URL = "https://a.example/x"
PAGE = """# Wallets

Acme charges a withdrawal fee of $2. Bolt charges a withdrawal fee of $5.
Acme bought Corvo for $30 million.

In 2025, Acme had revenue of $90 million and profit of $8 million. Bolt does not sell customer data.
Dune is a wallet. It has 3,000,000 users. Acme expects to open 70 shops.
Traffic at Bolt rose sharply last spring.

| Plan | Monthly fee | Setup fee |
| --- | --- | --- |
| Basic | $9 | $40 |
| Pro | $19 | $60 |
"""


def audited(text, judge=None, page=PAGE):
    report = read_report(text.encode(), "report.md")
    return Audit.of(report, audit_report(report, to_snapshots({URL: page}), Policy(), True, judge=judge))


def verdict(claim, judge=None):
    return audited(f"{claim} ([source]({URL})).", judge).sentences[1].verdict


class Judge:
    model, version = "stand-in", "1"

    def __init__(self, answer):
        self.answer = answer

    def ask(self, questions):
        return [self.answer] * len(questions)


@pytest.mark.parametrize(
    "claim",
    [
        "Acme's withdrawal fee is $2",
        "Acme reported revenue of $90 million in 2025",
        "Dune has 3 million users",
        "Bolt does not sell customer data",
        "Acme charges a withdrawal fee of $2, while Bolt charges a withdrawal fee of $5",
    ],
)
def test_strong_evidence_is_support(claim):
    assert verdict(claim) == "SUPPORTED"


@pytest.mark.parametrize(
    "claim",
    [
        "Acme charges a withdrawal fee of $3",
        "Acme charges a withdrawal fee of $5",
        "Acme charges a deposit fee of $2",
        "Zeta charges a withdrawal fee of $2",
        "Acme charges a withdrawal fee of $5, while Bolt charges a withdrawal fee of $2",
        "Corvo bought Acme for $30 million",
        "In 2025, Acme had revenue of $8 million and profit of $90 million",
        "In 2025, Acme had profit of $90 million",
        "In 2024, Acme had revenue of $90 million",
        "Bolt sells customer data",
        "Bolt has 3 million users",
        "Acme opened 70 shops",
        "Traffic at Bolt fell sharply last spring",
        "Penguins migrate northward",
    ],
)
def test_anything_less_is_not_and_goes_to_review(claim):
    [sentence] = audited(f"{claim} ([source]({URL})).").sentences.values()
    assert sentence.verdict == "UNSUPPORTED"
    assert sentence.weakest.graded.needs_review


def test_each_cell_is_read_under_its_header():
    table = f"|Plan|Monthly fee|Setup fee|\n|-|-|-|\n|Basic|$9|$40|\n|Pro|$60|$60|\n\nSource: {URL}"
    rows = audited(table).sentences.values()
    assert [[check.verdict for check in row.checks] for row in rows] == [
        ["SUPPORTED", "SUPPORTED"],
        ["UNSUPPORTED", "SUPPORTED"],
    ]


def test_a_text_fragment_says_where_to_look():
    page = "Acme has 40 shops. Later news. By our own count, Acme has 40 shops in all."
    audit = audited(f"Acme has 40 shops ([a]({URL}#:~:text=news.-,By%20our,count)).", page=page)
    assert audit.sentences[1].weakest.quote == "By our own count, Acme has 40 shops in all."


def test_a_judge_reads_a_paraphrase_but_never_rescues_a_figure():
    yes, no = Judge(Opinion(0.99, True)), Judge(Opinion(0.01, False))
    assert verdict("Acme snapped up Corvo for $30 million") == "UNSUPPORTED"
    assert verdict("Acme snapped up Corvo for $30 million", yes) == "SUPPORTED"
    assert verdict("Acme snapped up Corvo for $30 million", Judge(Opinion(0.9, True))) == "UNSUPPORTED"
    assert verdict("Acme bought Corvo for $35 million", yes) == "UNSUPPORTED"
    assert verdict("Acme charges a withdrawal fee of $5", yes) == "UNSUPPORTED"
    assert verdict("Acme bought Corvo for $30 million", no) == "UNSUPPORTED"


def test_a_judge_that_fails_is_no_support():
    failing = Judge(NotJudged(message("judge.not.unread")))
    assert verdict("Acme bought Corvo for $30 million", failing) == "UNVERIFIABLE"


def test_decisions_show_in_the_report_and_a_regrade_keeps_the_audit(tmp_path):
    claims = (
        "Acme snapped up Corvo for $30 million",
        "Acme charges a withdrawal fee of $3",
        "Acme levies $2",
    )
    audit = audited(" ".join(f"{claim} ({URL})." for claim in claims))
    with Store(tmp_path / "db") as store:
        run = services.save_run(store, audit.run, label="report.md", audited=audit.report)
        services.decide(store, run, "fact:1", services.Accept(), by="Lan", version=0, note="Same deal")
        fix = services.Fix(value="Acme charges a withdrawal fee of $2")
        services.decide(store, run, "fact:2", fix, by="Lan", version=0)
        for each in (run, services.regrade_study(store, run, Policy(fresh_days=9))):
            after = services.load_audit(store, each)
            assert [one.verdict for one in after.sentences.values()] == [
                "SUPPORTED",
                "UNSUPPORTED",
                "UNSUPPORTED",
            ]
            page = audit_page(after, "report.md", "en").decode()
            assert "Same deal" in page
            assert "corrected it to “Acme charges a withdrawal fee of $2”" in page


def test_a_fix_is_held_to_the_audits_own_standard(tmp_path):
    audit = audited(f"Corvo bought Acme for $30 million ({URL}).")
    quote = audit.sentences[1].weakest.quote
    assert quote.endswith(".")
    with Store(tmp_path / "db") as store:
        run = services.save_run(store, audit.run, label="report.md", audited=audit.report)
        services.decide(store, run, "fact:1", services.Fix(quote=quote.rstrip(".")), by="Lan", version=0)
        for each in (run, services.regrade_study(store, run, Policy(fresh_days=9))):
            [sentence] = services.load_audit(store, each).sentences.values()
            assert (sentence.verdict, sentence.weakest.quote) == ("UNSUPPORTED", quote.rstrip("."))


def test_the_report_and_its_sources_stay_text():
    said = "Acme has 40 <img src=x onerror=alert(1)> shops"
    audit = audited(f"{said.replace('<', '&lt;')} ({URL}) [x](javascript:alert(1)).", page=said)
    page = audit_page(audit, "<script>", "vi").decode()
    assert page.count("&lt;img") >= 2
    assert not any(markup in page for markup in ("<img", "<script", 'href="javascript'))
