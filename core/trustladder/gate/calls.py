"""The three calls, alike for HTTP and MCP: a request in, and the JSON object of the same command out."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from threading import BoundedSemaphore
from typing import Any

from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt

from trustladder import pipeline
from trustladder.auditing.audit_report import audit_report
from trustladder.auditing.outcome import Audit
from trustladder.errors import InputError, TrustLadderError
from trustladder.gate import requests
from trustladder.inputs.cited.reading import read_report
from trustladder.inputs.facts import to_facts
from trustladder.inputs.files import read_file
from trustladder.inputs.policy import to_policy
from trustladder.inputs.sources import to_snapshots
from trustladder.messages import message, say
from trustladder.rules.passwords import all_starred, starred
from trustladder.rules.snapshot import Route, Snapshot
from trustladder.rules.urls import web_address
from trustladder.run import Run
from trustladder.services.agent_facts import add_agent_facts
from trustladder.services.page_cache import PageCache
from trustladder.services.suggested_fix import suggested_fix
from trustladder.settings import Numbers
from trustladder.sources.reading import as_json, read_source
from trustladder.store import Store
from trustladder.store.work_order import Order
from trustladder.text.excerpts import parts_of, passages_about

CHARACTERS_A_PAGE = 8000


class GateLimits(Numbers):
    gate_request_mb: PositiveFloat = 10
    gate_facts: PositiveInt = 1000  # or sentences, in one call
    gate_sources: PositiveInt = 200  # to fetch, in one call
    gate_calls: PositiveInt = 4  # at once
    gate_study_facts: PositiveInt = 5000  # each addition grades the whole study again
    cache_minutes: NonNegativeFloat = 15
    cache_mb: NonNegativeFloat = 500


class GateBusy(TrustLadderError):
    """As many calls as are allowed are under way."""


@dataclass
class Calls:
    store: Store
    language: str
    allow_private: bool = False
    folder: Path | None = None  # whose files an agent may name

    def __post_init__(self) -> None:
        self.limits = limits = GateLimits.current()
        self._cache = PageCache(limits.cache_minutes, limits.cache_mb, allow_private=self.allow_private)
        self._turns = BoundedSemaphore(limits.gate_calls)

    def verify(self, request: requests.Verify) -> dict[str, Any]:
        with self._turn():
            self._within("facts", len(request.facts), self.limits.gate_facts)
            order = replace(self._order(request), facts=to_facts(request.facts))
            if request.study is None:
                sources = self._sources(order, [fact.source_url for fact in order.facts])
                run = pipeline.verify(order.facts, sources, order.policy, True, order.as_of)
                return all_starred(self._reply(run))
            order = replace(order, label=request.study, study=request.study)
            run_id, run = add_agent_facts(
                self.store, order, request.agent, self._fetch, self.limits.gate_study_facts
            )
            reply = {"run": run_id, **self._reply(run), "notes": list(self._notes(request, order, run))}
            for fact, sent in zip(reply["facts"], order.facts, strict=True):
                fact["sent_id"] = sent.id
            return all_starred(reply)

    def audit(self, request: requests.Audit) -> dict[str, Any]:
        with self._turn():
            self._one_of(report=request.report, file=request.file)
            text = request.report if isinstance(request.report, str) else json.dumps(request.report)
            data = self._file(request.file) if request.file else text.encode(errors="replace")
            report, order = read_report(data, request.file or "report"), self._order(request)
            sentences = [sentence for _, sentence in report.audited()]
            self._within("sentences", len(sentences), self.limits.gate_facts)
            sources = self._sources(order, [url for sentence in sentences for url in sentence.urls])
            run = audit_report(report, sources, order.policy, True, order.as_of)
            return all_starred(Audit.of(report, run).to_dict(self.language))

    def read(self, request: requests.Read) -> dict[str, Any]:
        with self._turn():
            source = self._one_of(url=request.url, file=request.file)
            if request.file:
                snapshot = read_source(Path(source).name, self._file(source))
            elif web_address(source):
                [snapshot] = self._fetch(pipeline.lacking([source], {})).values()
            else:
                raise InputError(message("cli.read.not_a_url", url=starred(source)[:200]))
            reply: dict[str, Any] = all_starred(as_json(source, snapshot, self.language))
            if request.query:
                return reply | {
                    "text": passages_about(starred(snapshot.text), request.query, CHARACTERS_A_PAGE)
                }
            if request.page:
                parts = parts_of(starred(snapshot.text), CHARACTERS_A_PAGE)
                if request.page > len(parts):
                    raise InputError(message("gate.no_page", count=len(parts)))
                return reply | {"text": parts[request.page - 1], "page": request.page, "pages": len(parts)}
            return reply

    @contextmanager
    def _turn(self) -> Iterator[None]:
        if not self._turns.acquire(blocking=False):
            raise GateBusy(message("gate.busy", count=self.limits.gate_calls))
        try:
            with self._cache.reusing_figures():
                yield
        finally:
            self._turns.release()

    def _order(self, request: requests.Verify | requests.Audit) -> Order:
        sources = to_snapshots([self._with_its_file(row) for row in request.sources or ()], folder=None)
        return Order(
            "", (), sources, to_policy(request.policy), request.as_of or date.today(), request.offline
        )

    def _sources(self, order: Order, urls: list[str]) -> dict[str, Snapshot]:
        return {
            **order.sources,
            **({} if order.offline else self._fetch(pipeline.lacking(urls, order.sources))),
        }

    def _fetch(self, wanted: Mapping[str, str]) -> dict[str, Snapshot]:
        self._within("sources", len(wanted), self.limits.gate_sources)
        return self._cache.pages(wanted)

    def _reply(self, run: Run) -> dict[str, Any]:
        reply = run.to_dict(self.language)
        for graded, fact in zip(run.facts, reply["facts"], strict=True):
            better = None if graded.ruling else suggested_fix(graded, run)
            fact["suggestion"] = better and {
                name: getattr(better, name) for name in ("value", "quote", "source_url")
            }
        return reply

    def _notes(self, request: requests.Verify, order: Order, run: Run) -> Iterator[str]:
        if request.policy or request.as_of:
            yield say("gate.note.own_rules", self.language)
        for key, supplied in order.sources.items():
            if (page := run.snapshots.get(key)) and (page.route, page.text) != (Route.AGENT, supplied.text):
                yield say("gate.note.stored_page", self.language, url=supplied.url)

    def _with_its_file(self, row: dict[str, Any]) -> dict[str, Any]:
        name = row.get("file")
        if not (name and isinstance(name, str)) or row.get("text") or row.get("html"):
            return row
        return row | {"file": None, "text": self._file(name)}

    def _file(self, name: str) -> bytes:
        if self.folder is None:
            raise InputError(message("gate.no_files"))
        try:
            path = (self.folder / name).resolve()
            is_there = path.is_relative_to(self.folder.resolve()) and path.is_file()
        except (OSError, ValueError):
            is_there = False
        if not is_there:
            raise InputError(message("gate.no_such_file", name=name[:200]))
        return read_file(path)

    @staticmethod
    def _one_of(**given: Any) -> Any:
        values = [value for value in given.values() if value]
        if len(values) != 1:
            raise InputError(message("gate.one_of", names=" / ".join(given)))
        return values[0]

    @staticmethod
    def _within(what: str, count: int, limit: int) -> None:
        if count > limit:
            raise InputError(message(f"gate.too_many.{what}", count=count, limit=limit))
