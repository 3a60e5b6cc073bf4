"""A small study with one of everything that the queue holds."""

from datetime import date

from sqlmodel import select

from trustladder import services
from trustladder.pipeline import verify
from trustladder.store.run_rows import finding_rows
from trustladder.store.tables import FindingRow, RunRow

AS_OF = date(2026, 6, 1)
POLICY = {
    "press": ["bao.example", "tin.example"],
    "entities": {"Ví Y": {"official": ["y.example"]}, "Ví Z": {"official": ["z.example"]}},
}
Y, Z, BAO, TIN = (f"https://{name}.example/phi" for name in ("y", "z", "bao", "tin"))
LOCKED = "https://z.example/bao-cao"
LOCKED_TEXT = "Ví Z có 5 triệu người dùng.\n\nVí Z có 300 nhân viên."
PAGES = {
    Y: "# Biểu phí Ví Y\n\nPhí rút tiền về ngân hàng: 2.000đ/giao dịch.\n\n"
    "Phí chuyển tiền là 1.000đ cho mỗi lần chuyển.\n\nLiên hệ tổng đài để được hỗ trợ.",
    Z: "# Biểu phí Ví Z\n\nVí Z thu phí rút 3.000đ cho mỗi giao dịch.",
    BAO: "Theo khảo sát, Ví Y thu phí rút 2.000đ cho một giao dịch.\n\n"
    "Trong khi đó Ví Z áp dụng phí rút 3.000đ cho một giao dịch.",
    TIN: "Người dùng cho biết Ví Z đang thu phí rút 5.000đ mỗi lần.\n\n"
    "Một đại lý nói phí rút của Ví Z là 7.000đ.",
}
_COLUMNS = ("id", "entity", "field", "value", "source_url", "quote", "agent")
FACTS = [
    dict(zip(_COLUMNS, row, strict=True))
    for row in [
        ("y-site", "Ví Y", "phí rút", "2.000đ", Y, "Phí rút tiền về ngân hàng: 2.000đ/giao dịch.", "an"),
        ("y-bao", "Ví Y", "phí rút", "2.000đ", BAO, "Ví Y thu phí rút 2.000đ cho một giao dịch", "an"),
        ("altered", "Ví Y", "phí chuyển", "1.500đ", Y, "Phí chuyển tiền là 1.500đ cho mỗi lần chuyển.", "bo"),
        ("z-site", "Ví Z", "phí rút", "3.000đ", Z, "Ví Z thu phí rút 3.000đ cho mỗi giao dịch.", "an"),
        ("z-bao", "Ví Z", "phí rút", "3.000đ", BAO, "Ví Z áp dụng phí rút 3.000đ cho một giao dịch", "an"),
        ("z-tin", "Ví Z", "phí rút", "5.000đ", TIN, "Ví Z đang thu phí rút 5.000đ mỗi lần", "bo"),
        ("misquoted", "Ví Z", "phí rút", "7.000đ", TIN, "Một đại lý bảo phí rút của Ví Z là 7.000đ.", "bo"),
        ("users", "Ví Z", "người dùng", "5 triệu", LOCKED, "Ví Z có 5 triệu người dùng.", "an"),
        ("staff", "Ví Z", "nhân viên", "900", LOCKED, "Ví Z có 900 nhân viên.", "an"),
    ]
]
CONFLICT = "conflict:3"
HONEST = services.Fix(quote="Phí chuyển tiền là 1.000đ cho mỗi lần chuyển.", value="1.000đ")


def verified(facts=FACTS, pages=PAGES, policy=POLICY):
    sources = [{"url": url, "text": text, "published": "2026-05-20"} for url, text in pages.items()]
    if LOCKED not in pages:
        sources.append({"url": LOCKED, "text": "Forbidden", "status": 403})
    return verify(facts, sources, policy, offline=True, as_of=AS_OF)


class Desk:
    """A stored run, and a reviewer who always looks before deciding."""

    def __init__(self, store, run=None, *, id=None, offline=True):
        self.store = store
        self.id = id or services.save_run(store, run or verified(), label="fees", offline=offline)

    def open(self, item):
        return services.open_item(self.store, self.id, item)

    def decide(self, item, choice, by="Lan", note="checked by hand", **options):
        version = self.open(item).version
        decision = services.decide(
            self.store, self.id, item, choice, by=by, version=version, note=note, **options
        )
        self.check_derived()
        return decision

    def undo(self, decision, by="Lan"):
        undone = services.undo(self.store, self.id, decision.id, by=by)
        self.check_derived()
        return undone

    def queue(self, **where):
        return [entry.id for entry in services.list_items(self.store, self.id, services.Filter(**where))]

    @property
    def source(self):
        return next(id for id in self.queue(states=tuple(services.State)) if id.startswith("source:"))

    @property
    def run(self):
        return services.load_run(self.store, self.id)

    @property
    def info(self):
        return services.run_info(self.store, self.id)

    def fact(self, id):
        return next(graded for graded in self.run.facts if graded.fact.id == id)

    def check_derived(self):
        """What is kept for SQL must equal what grading everything again gives."""
        facts, info = self.run.to_dict()["facts"], self.info
        columns = services.matches(self.store, self.id)
        for name in ("id", "status", "grade", "needs_review", "suspicion"):
            assert columns[name] == [fact[name] for fact in facts]
        assert columns["flags"] == [" ".join(fact["flags"]) for fact in facts]
        assert info.grades == {grade: columns["grade"].count(grade) for grade in info.grades}
        tiers = {fact["tier"] for fact in facts if fact["grade"] != "REJECTED"}
        assert info.wants_policy == (bool(tiers) and "official" not in tiers)
        run = self.run
        firsts = {graded.fact.id: position for position, graded in enumerate(run.facts)}
        with self.store.reading() as session:
            grouped_by = session.get_one(RunRow, self.id).policy
            again = list(
                finding_rows(((firsts[one.facts[0].fact.id], one) for one in run.findings), grouped_by)
            )
            rows = session.exec(select(FindingRow).where(FindingRow.run_id == self.id).order_by("number"))
            assert [{name: getattr(row, name) for name in again[0]} for row in rows] == again
        waiting = self.queue()
        assert (info.open, info.decided) == (len(waiting), len(self.queue(states=(services.State.DECIDED,))))
        reachable = {
            graded.fact.id for id in waiting for graded in self.open(id).facts if graded.needs_review
        }
        assert reachable == {fact["id"] for fact in facts if fact["needs_review"]}
