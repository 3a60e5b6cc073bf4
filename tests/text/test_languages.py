"""A further language reads its own numbers, and changes no other's."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import trustladder

# A quote, the value that it holds, and one that it does not.
ROWS = {
    "english": ("The company had sales of $3 billion in the year", "$3,000,000,000", "$3,000,000,000,000"),
    "vietnamese": ("Doanh thu của công ty là 3 billion USD", "3 tỷ USD", "3 nghìn tỷ USD"),
    "no language": ("$3 billion", "$3,000,000,000", "$3,000,000,000,000"),
    "a french scale in english": ("The company has sold 3 mille kettles in the year", "3", "3000"),
    "french": ("La dette de la société est de 3 billion dans les comptes", "3000000000000", "3000000000"),
}
CHECK = """
import json, sys
from trustladder import verify_fact
url = "https://brindle.example/facts"
def status(quote, value):
    return verify_fact({"quote": quote, "value": value, "source_url": url}, {url: quote})
rows = json.load(sys.stdin).items()
print(json.dumps({name: [status(quote, value) for value in values] for name, (quote, *values) in rows}))
"""
TO_FRENCH = {
    'borrows = "vi"': 'borrows = "en"',
    'letters = ""': 'letters = "àâçéèêëîïôùû"',
    'function_words = """the,': 'function_words = """le, la, les, de, des, est, dans, the,',
    '1e3 = "thousand,': '1e3 = "mille,',
    '1e9 = "billion, billions,': '1e9 = "milliard, milliards,',
    '1e12 = "trillion, trillions,': '1e12 = "billion, billions,',
}


def check_with_french(folder, changes):
    """In a copy of the package, since languages are read once for each process."""
    package = folder / "trustladder"
    shutil.copytree(Path(trustladder.__file__).parent, package)
    words = shutil.copytree(package / "languages/en", package / "languages/fr") / "words.toml"
    text = words.read_text(encoding="utf-8")
    for english, french in changes.items():
        assert english in text
        text = text.replace(english, french)
    words.write_text(text, encoding="utf-8")
    command = [sys.executable, "-c", CHECK]
    return subprocess.run(command, input=json.dumps(ROWS), cwd=folder, capture_output=True, text=True)


def test_adding_french_changes_no_number_of_another_language(tmp_path):
    done = check_with_french(tmp_path, TO_FRENCH)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {name: ["OK", "VALUE_NOT_IN_QUOTE"] for name in ROWS}


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({'borrows = "vi"': 'borrows = "de"'}, "borrows: there is no language de"),
        ({"day_first = false": ""}, "day_first: missing"),
        ({'may = "may,': 'might = "may,'}, "cues.forecast: {may} is not under [alike]"),
    ],
)
def test_a_fault_is_reported_with_its_language_file_and_key(tmp_path, changes, fault):
    assert f"languages/fr/words.toml: {fault}" in check_with_french(tmp_path, changes).stderr
