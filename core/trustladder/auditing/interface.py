"""The audit as a program calls it."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from trustladder.inputs.policy import to_policy
from trustladder.inputs.sources import to_snapshots
from trustladder.rules.policy import Policy

if TYPE_CHECKING:
    from trustladder.auditing.outcome import Audit


def audit(
    report: str | Path,
    sources: Any = None,
    policy: Policy | Mapping[str, Any] | str | Path | None = None,
    offline: bool = False,
    as_of: date | None = None,
    *,
    allow_private: bool = False,
) -> "Audit":
    """Check each sentence of a cited report against the source that it cites. Nothing is stored.

    A `str` is the report's text, and a `Path` its file. The other arguments are those of `verify`.
    """
    # Imported late, so that programs which only verify do not load the readers of reports.
    from trustladder.auditing.audit_report import audit_report
    from trustladder.auditing.outcome import Audit
    from trustladder.inputs.cited.reading import read_report
    from trustladder.inputs.files import read_file

    if isinstance(report, Path):
        cited = read_report(read_file(str(report)), report.name)
    else:
        cited = read_report(report.encode(errors="replace"), "report")
    snapshots, rules = to_snapshots(sources), to_policy(policy)
    return Audit.of(cited, audit_report(cited, snapshots, rules, offline, as_of, allow_private=allow_private))
