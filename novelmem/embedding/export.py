"""Exports a model to int8 ONNX once, so that later commands start without importing torch."""

import json
import logging
import tempfile
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
import torch

from novelmem.embedding.embedder import exported
from novelmem.language.phrases import PACKAGES, language_file
from novelmem.models.hub import downloading
from novelmem.vectors import normalised

_AGREEMENT = 0.97  # the least mean cosine between the export's vectors and the model's own


def load_embedder(name: str, device: str = "cpu") -> Any:
    from sentence_transformers import SentenceTransformer

    with downloading(name, "set search.embedder in novelmem.toml to another model or to a folder"):
        return SentenceTransformer(name, device=device)


def export_embedder(name: str, folder: Path) -> None:
    """Where the export fails or strays, the folder holds no model, and the original is run instead."""
    model = load_embedder(name)
    # The E5 family expects these prefixes, and its older members don't declare them.
    e5 = {"query": "query: ", "document": "passage: "} if "e5-" in name.lower() else {}
    prompts = {role: model.prompts.get(role) or e5.get(role, "") for role in ("query", "document")}
    probes = [
        line.partition("\t")[2]
        for code in PACKAGES
        for line in language_file(code, "tagged.tsv").read_text(encoding="utf-8").splitlines()[1::60]
    ]

    def forward(features: dict[str, Any]) -> Any:
        return model(features)["sentence_embedding"]

    with _building(folder) as scratch:
        (scratch / "prompts.json").write_text(json.dumps(prompts), encoding="utf-8")
        try:
            _export(model, forward, model.tokenizer, model.max_seq_length, scratch)
            ours, theirs = normalised(exported(scratch)(probes)), normalised(model.encode(probes, prompt=""))
            agrees = float(np.mean(np.sum(ours * theirs, axis=1))) >= _AGREEMENT
        except OSError:
            raise
        except Exception:  # the author may name any architecture, and each fails in its own way
            agrees = False
        if not agrees:
            (scratch / "model.onnx").unlink(missing_ok=True)


def export_reranker(name: str, folder: Path) -> None:
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    with (
        _building(folder) as scratch,
        downloading(name, 'put off = ["rerank"] under [search] in novelmem.toml'),
    ):
        model = AutoModelForSequenceClassification.from_pretrained(name)
        _export(
            model,
            lambda features: model(**features).logits,
            AutoTokenizer.from_pretrained(name),
            256,
            scratch,
        )


@contextmanager
def _building(folder: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        (built := Path(scratch, "model")).mkdir()
        yield built
        with suppress(OSError):  # another process got there first
            built.rename(folder)


def _export(
    model: Any, forward: Callable[[dict[str, Any]], Any], tokenizer: Any, longest: int, folder: Path
) -> None:
    from onnxruntime.quantization import QuantType, quantize_dynamic

    example = tokenizer(["An example."], return_tensors="pt")
    names = [name for name in ("input_ids", "token_type_ids") if name in example]

    class Single(torch.nn.Module):  # type: ignore[misc]
        def __init__(self) -> None:
            super().__init__()
            self.model = model

        def forward(self, *ids: Any) -> Any:
            return forward({**dict(zip(names, ids, strict=True)), "attention_mask": torch.ones_like(ids[0])})

    whole = folder / "whole.onnx"
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            torch.onnx.export(
                Single().eval(),
                tuple(example[name] for name in names),
                whole,
                input_names=names,
                dynamic_axes={name: {1: "length"} for name in names},
                dynamo=False,
            )
            # The reduced range keeps CPUs without VNNI from saturating.
            quantize_dynamic(
                whole, folder / "model.onnx", weight_type=QuantType.QInt8, per_channel=True, reduce_range=True
            )
    finally:
        logging.disable(logging.NOTSET)
        whole.unlink(missing_ok=True)
    backend = type(tokenizer.backend_tokenizer).from_str(tokenizer.backend_tokenizer.to_str())
    backend.no_padding()
    backend.enable_truncation(longest)
    backend.save(str(folder / "tokenizer.json"))
