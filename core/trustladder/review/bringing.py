"""The source that a choice brings with it, read before the database is locked."""

from dataclasses import replace

from trustladder import pipeline
from trustladder.errors import InputError
from trustladder.messages import message
from trustladder.review.choices import Choice, Fix, Retry, Supply
from trustladder.review.effects import unread_source
from trustladder.rules.fact import GroundedFact
from trustladder.rules.snapshot import Access, Snapshot
from trustladder.rules.urls import source_key, web_address
from trustladder.sources.reading import read_source
from trustladder.store.database import Store
from trustladder.store.ledger import members, reading


def bring(
    store: Store, run_id: int, item_id: str, choice: Choice, by: str, allow_private: bool
) -> dict[str, Snapshot]:
    if isinstance(choice, Fix) and choice.source_url and web_address(url := choice.source_url.strip()):
        with reading(store, run_id) as ledger:
            if source_key(url) in ledger.snapshots:
                return {}
        return {source_key(url): _fetch(url, ledger.run.offline, allow_private)}
    if not isinstance(choice, Retry | Supply):
        return {}
    with reading(store, run_id) as ledger:
        item = ledger.item(item_id)
        url = unread_source(item, ledger.facts(members(item)))
        before = ledger.snapshots[source_key(url)]
    if isinstance(choice, Supply):
        copy = read_source(url, choice.body, published=choice.published)
        snapshot = replace(copy, final_url=before.final_url, supplied_by=by)
        usable = snapshot.access is Access.READ
    elif ledger.run.offline:
        raise InputError(message("review.refused.offline"))
    else:
        snapshot = _fetch(url, False, allow_private)
        usable = snapshot.access is not Access.UNREADABLE  # that the page is gone is an answer too
    if not usable:
        raise InputError(snapshot.problem or message("review.refused.unreadable"))
    return {source_key(url): snapshot}


def _fetch(url: str, offline: bool, allow_private: bool) -> Snapshot:
    """Through the pipeline, so that a URL is treated exactly as it would be in a facts file."""
    citing = GroundedFact(value=url, source_url=url, quote=url)
    return pipeline.verify([citing], offline=offline, allow_private=allow_private).snapshots[source_key(url)]
