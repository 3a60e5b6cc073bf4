import json
import tomllib

import pytest

from trustladder.inputs.policy import policy_toml, read_policy, to_policy
from trustladder.rules.policy import EntityPolicy, FieldPolicy, Policy, ScopePolicy

TOML = """
fresh_days = 90
strict = true
official = ["gov", "*.bank.example"]
press = ["https://www.bao.example/"]
secondary = ["bao.example/y-kien"]
owners = [["y.example", "ypay.example"]]

[entities."Ví Y"]
aliases = ["YPay", "vi y", 'The "Y" app']
official = ["y.example"]

[entities.Kivora]

[fields."phí rút"]
fresh_days = 0
distinct = ["phí chuyển"]

[scopes.Team]
aliases = ["gói Nhóm"]
distinct = ["Team Plus"]
"""
POLICY = Policy(
    fresh_days=90,
    strict=True,
    official=("gov", "*.bank.example"),
    press=("https://www.bao.example/",),
    secondary=("bao.example/y-kien",),
    owners=(("y.example", "ypay.example"),),
    entities={
        "Ví Y": EntityPolicy(("YPay", "vi y", 'The "Y" app'), ("y.example",)),
        "Kivora": EntityPolicy(),
    },
    fields={"phí rút": FieldPolicy(fresh_days=0, distinct=("phí chuyển",))},
    scopes={"Team": ScopePolicy(("gói Nhóm",), ("Team Plus",))},
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        TOML,
        TOML.replace("\n", "\r\n"),
        f"```toml{TOML}```",
        TOML.replace(" = ", "\u00a0= "),
        json.dumps(tomllib.loads(TOML)),
    ],
)
def test_a_policy_file(tmp_path, text, encoding):
    path = tmp_path / "policy.toml"
    path.write_bytes(text.encode(encoding))
    assert to_policy(path) == to_policy(str(path)) == POLICY


def test_a_policy_from_python():
    assert to_policy(tomllib.loads(TOML)) == to_policy(POLICY) == POLICY
    assert to_policy(None) == to_policy({}) == to_policy({"press": None}) == Policy()


def test_a_thing_is_known_by_any_of_its_names():
    assert POLICY.names_of("scope", "goi nhom") == ("goi nhom", "Team", "gói Nhóm")
    assert POLICY.names_of("field", "revenue") == ("revenue",)


def test_names_are_distinct_both_ways_and_through_aliases():
    assert POLICY.distinct_from("scope", "gói Nhóm") == ("Team Plus",)
    assert POLICY.distinct_from("scope", "team plus") == ("Team", "gói Nhóm")
    assert POLICY.distinct_from("entity", "Team") == ()


@pytest.mark.parametrize("policy", [POLICY, Policy()])
def test_a_written_policy_reads_back(policy):
    assert read_policy(policy_toml(policy).encode(), "p.toml") == policy


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('offical = ["a.example"]', "the key offical is unknown. Did you mean “official”?"),
        ("Fresh-Days = 5", "Did you mean “fresh_days”?"),
        ('[entity.Y]\naliases = ["Z"]', "Did you mean “entities”?"),
        ('[entities."Ví Y"]\nalias = ["Z"]', 'entities."Ví Y".alias is unknown. Did you mean “aliases”?'),
        ("colour = 1", "The keys here are: fresh_days, strict,"),
        ("[entities.Y]\nstrict = true", "move it above the first [table]"),
        ('fresh_days = "365"', "must be a whole number of days"),
        ("fresh_days = true", "must be a whole number of days"),
        ("[fields.fee]\nfresh_days = -1", "fields.fee.fresh_days must be a whole number"),
        ('strict = "false"', "must be true or false"),
        ('press = "a.example"', "press needs a list"),
        ('owners = ["a.example", "b.example"]', "owners needs a list"),
        ('entities = ["Y"]', "entities must be a table"),
        ('[entities.Y]\naliases = [" "]', "not a name"),
        *(
            (f"press = [{entry}]", "not a domain")
            for entry in (
                '"Báo Sáng"',
                '"bao"',
                '"a.example,b.example"',
                '"me@a.example"',
                '""',
                "5",
                '"ftp://a.b"',
            )
        ),
        ('[entities.Y]\naliases = ["Pay"]\n[entities.Z]\naliases = ["PAY"]', "both entities.Z and “Y”"),
        ('[fields."phí rút"]\n[fields."Phi rut"]', "stands for both"),
        ('[scopes.Team]\naliases = ["Nhóm"]\ndistinct = ["nhom"]', "“nhom” both as one of its names"),
        ("[scopes.Team]\nofficial = []", "scopes.Team.official"),
        ("[entities.Ví Y]", "line 1"),
        ('press = ["a.example", "b.exa', "not valid TOML"),
        ('{"strict": true}\n{"strict": false}', "must be a table"),
    ],
)
def test_a_mistake_is_named(refused, text, words):
    said = refused(read_policy, text.encode(), "p.toml")
    assert said.startswith("p.toml")
    assert words in said


@pytest.mark.parametrize(
    ("text", "words"), [(" \n", "is empty"), ("a." * 1100 + "a = 1", "p.toml")], ids=["empty", "deep"]
)
def test_an_empty_or_endlessly_nested_policy_is_refused(text, words, refused):
    assert words in refused(read_policy, text.encode(), "p.toml")
