"""An order whose sources may be rendered, or taken from the archive."""

from collections.abc import Iterable
from dataclasses import replace

from trustladder import pipeline
from trustladder.monitor.weights import weights_in_use
from trustladder.sources.detours import Detours
from trustladder.store.order import Order


def with_sources(
    order: Order, urls: Iterable[str], detours: Detours, progress: pipeline.Progress | None = None
) -> Order:
    """The order with those of `urls` that it lacks, so that nothing is left to fetch directly."""
    if order.offline:
        return order
    weights_in_use()  # a bad monitor file is refused before anything is fetched
    seeking = detours.seeking(order.facts)
    fetched = pipeline.gather(list(urls), order.sources, False, order.allow_private, progress, seeking)
    return replace(order, sources={**order.sources, **fetched})
