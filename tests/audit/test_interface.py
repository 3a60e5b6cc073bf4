import pytest

from trustladder import InputError, audit

URL = "https://wallet.example/fees"
SOURCES = {URL: "Wallet charges a withdrawal fee of $2 per transfer."}


@pytest.mark.parametrize(("fee", "verdict"), [("$2", "SUPPORTED"), ("$3", "UNSUPPORTED")])
def test_a_report_is_audited_as_text_and_as_a_file(tmp_path, fee, verdict):
    text = f"Wallet charges a withdrawal fee of {fee} per transfer. [Fees]({URL})"
    (file := tmp_path / "report.md").write_text(text)
    audited = audit(text, SOURCES, offline=True).to_dict()
    assert [each["verdict"] for each in audited["sentences"]] == [verdict]
    assert audit(file, SOURCES, offline=True).to_dict() == audited


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.md"):
        audit(tmp_path / "gone.md")
