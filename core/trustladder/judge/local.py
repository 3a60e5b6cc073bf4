"""A multilingual NLI model on this machine. The only module that needs the `judge` extra."""

import os
import sys
import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from trustladder.judge.interface import Answer, JudgeError, JudgeQuestion, NotJudged, Opinion
from trustladder.messages import message
from trustladder.settings import Settings
from trustladder.text.language import detect
from trustladder.text.words import Words

_SUPPORTED_FROM = 0.5
_WINDOW, _OVERLAP, _LONGEST_CLAIM = 384, 48, 256  # tokens; time grows faster than length
_BATCH_TOKENS = {"cpu": 768, "gpu": 8192}
_running = threading.Lock()  # a tokenizer can't be shared by two threads at once


class _Loaded(NamedTuple):
    tokenizer: Any
    network: Any
    entailment: int  # its place among the model's labels


class LocalJudge:
    version = "nli-1"

    def __init__(self) -> None:
        self.model = Settings().nli_model
        self._loaded = _load(self.model)

    def ask(self, questions: Sequence[JudgeQuestion]) -> list[Answer]:
        with _running:
            answers: dict[JudgeQuestion, Answer] = {
                question: refusal for question in questions if (refusal := self._refusal(question))
            }
            wanted = [question for question in dict.fromkeys(questions) if question not in answers]
            try:
                for question, support in zip(wanted, self._supports(wanted), strict=True):
                    answers[question] = Opinion(support, support >= _SUPPORTED_FROM)
            except RuntimeError as error:  # out of memory, say
                failure = NotJudged(message("judge.not.model_failed", cause=_first_line(error)))
                answers |= dict.fromkeys(wanted, failure)
        return [answers[question] for question in questions]

    def _refusal(self, question: JudgeQuestion) -> NotJudged | None:
        premise = _premise(question)
        if not premise.strip() or not question.claim.strip():
            return NotJudged(message("judge.not.empty"))
        languages = {detect(Words(text).tokens).code for text in (question.claim, premise)}
        if len(set(filter(None, languages))) > 1:
            return NotJudged(message("judge.not.two_languages"))
        if len(self._loaded.tokenizer.tokenize(question.claim)) > _LONGEST_CLAIM:
            return NotJudged(message("judge.not.too_long"))
        return None

    def _supports(self, questions: Sequence[JudgeQuestion]) -> list[float]:
        """A long premise is read in overlapping windows, and the best one counts."""
        import torch

        if not questions:
            return []
        tokenizer, network, entailment = self._loaded
        windows = tokenizer(
            [_premise(question) for question in questions],
            [question.claim for question in questions],
            truncation="only_first",
            max_length=_WINDOW,
            stride=_OVERLAP,
            return_overflowing_tokens=True,
            split_special_tokens=True,  # "[SEP]" in a page is text
        )
        owners = windows.pop("overflow_to_sample_mapping")
        budget = _BATCH_TOKENS["cpu" if network.device.type == "cpu" else "gpu"]
        supports = [0.0] * len(questions)
        for batch in _batches([len(ids) for ids in windows["input_ids"]], budget):
            rows = {name: [column[n] for n in batch] for name, column in windows.items()}
            with torch.inference_mode():
                logits = network(**tokenizer.pad(rows, return_tensors="pt").to(network.device)).logits
            for n, support in zip(batch, logits.softmax(-1)[:, entailment].tolist(), strict=True):
                supports[owners[n]] = max(supports[owners[n]], support)
        return supports


def _premise(question: JudgeQuestion) -> str:
    return " ".join(question.passages)


def _batches(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Places of like length together, so that little time goes on padding."""
    batch: list[int] = []
    for n in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (lengths[n] * (len(batch) + 1) > budget or lengths[n] > 1.25 * lengths[batch[0]]):
            yield batch
            batch = []
        batch.append(n)
    yield batch


@lru_cache(maxsize=1)
def _load(model: str) -> _Loaded:
    try:
        import torch
        from transformers import AutoModelForSequenceClassification, AutoTokenizer
        from transformers.utils import logging
    except ImportError:
        raise JudgeError(message("judge.setup.no_extra")) from None
    logging.set_verbosity_error()
    if not sys.stderr.isatty():
        logging.disable_progress_bar()
    # In a container torch counts the host's cores, and its threads then wait for each other.
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    torch.set_num_threads(min(torch.get_num_threads(), cores))
    try:
        tokenizer = AutoTokenizer.from_pretrained(model)
        # The weights are kept as float16, which a CPU runs slowly.
        network = AutoModelForSequenceClassification.from_pretrained(model, dtype=torch.float32)
    except (OSError, ValueError, RuntimeError) as error:
        raise JudgeError(message("judge.setup.no_model", model=model, cause=_first_line(error))) from None
    labels = {label.lower(): place for label, place in network.config.label2id.items()}
    if "entailment" not in labels:
        raise JudgeError(message("judge.setup.not_nli", model=model))
    device = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    return _Loaded(tokenizer, network.to(device).eval(), labels["entailment"])


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200]
