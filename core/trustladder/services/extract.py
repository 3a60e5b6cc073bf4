"""Having a language model find facts in sources, and keeping them in a study."""

from collections.abc import Sequence
from dataclasses import replace

from trustladder import pipeline
from trustladder.extract.ask_model import AskedAbout
from trustladder.extract.extraction import Extraction, extract
from trustladder.judge.llm import Client
from trustladder.rules.review.studies import study_name
from trustladder.services.fetch import fetch_kept
from trustladder.services.verify import save_order
from trustladder.store.database import Store
from trustladder.store.run_summaries import run_info
from trustladder.store.studies import find_study
from trustladder.store.work_order import Order


def extract_order(
    store: Store,
    order: Order,
    urls: Sequence[str],
    subjects: Sequence[AskedAbout],
    model: Client,
    language: str,
    progress: pipeline.Progress | None = None,
) -> tuple[int | None, Extraction]:
    """The run's id, or None if nothing was found. The order's sources are read, and so are the `urls`."""
    study = order.study and find_study(store, study_name(order.study))
    policy = run_info(store, study.current).policy.joined_with(order.policy) if study else order.policy
    fetched = fetch_kept(store, pipeline.lacking(list(urls), order.sources), order.allow_private, progress)
    sources = {**order.sources, **fetched.snapshots}
    found = extract(urls, sources, subjects, model, policy, order.as_of, progress=progress)
    if found.run is None:
        fetched.discard(store)
        return None, found
    order = replace(order, label=found.label(language), facts=[each.fact for each in found.run.facts])
    run_id, _ = save_order(
        store, order, fetched.snapshots, None, progress, unread=found.gaps, along=fetched.forget
    )
    return run_id, found
