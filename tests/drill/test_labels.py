import pytest

from reports import study
from trustladder import services
from trustladder.errors import InputError
from trustladder.inputs.labels import LabelRow, read_labels
from trustladder.services.reviewed_facts import reviewed_facts
from trustladder.store import Store

IDS = {"1", "2", "3"}


@pytest.mark.parametrize(
    "data",
    [
        b"id,label,kind\n1,wrong,unit\n2,honest,\n3,,\n",
        "Mã;Nhãn;Loại\r\n1;SAI;unit\r\n2;Đúng;\r\n".encode("utf-8-sig"),
        "ID\tWrong\tKind\n1\tTRUE\tunit\n2\t0\t\n".encode("utf-16"),
        b'{"id": 1, "supported": false, "kind": "unit"}\n{"id": 2, "supported": true}\n',
    ],
)
def test_labels_as_people_save_them(data):
    assert read_labels(data, "labels", IDS) == {"1": LabelRow(True, "unit"), "2": LabelRow(False, "")}


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"id,verdict\n1,wrong\n", "labels.csv needs a column"),
        (b"id,label\n1,wrong\n9,wrong\n", "labels.csv, row 3: this run has no fact “9”"),
        (b"id,label\n1,1\n", "row 2: “1” is not clear"),
        (b"id,wrong\n1,-1\n", "row 2: “-1” is not clear"),
        (b"id,label\n1,wrong\n1,honest\n", "row 3: fact “1” is labelled both"),
        (b"id,label\n1,\n", "no labelled rows"),
    ],
)
def test_labels_that_could_mislead_are_refused(data, says):
    with pytest.raises(InputError, match=says):
        read_labels(data, "labels.csv", IDS)


def test_decisions_become_labels_on_the_scores_from_before_review(tmp_path):
    with Store(tmp_path / "runs.db") as store:
        run_id = study.save(store)
        before = {graded.fact.id: graded for graded in services.load_run(store, run_id).facts}
        study.decide(store, run_id, "press", services.Reject())
        study.decide(store, run_id, "alone", services.Accept())
        study.decide(store, run_id, "invented", services.Fix(quote=study.FACTS[0]["quote"], value="2.000đ"))
        services.undo(store, run_id, study.decide(store, run_id, "unquoted", services.Reject()).id, by="Lan")
        [conflict] = [entry for entry in services.list_items(store, run_id) if entry.kind == "conflict"]
        services.decide(
            store, run_id, conflict.id, services.Settle("blog"), by="Lan", version=conflict.version
        )
        found = reviewed_facts(store, run_id)
    labels = {"official": None, "press": True, "alone": False, "invented": True, "blog": False, "forum": True}
    assert {each.first.fact.id: each.wrong for each in found} == labels
    assert all(each.first == before[each.first.fact.id] for each in found)
