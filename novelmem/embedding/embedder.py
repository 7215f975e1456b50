"""The embedder: a sentence-transformers model, run through its int8 export where that agrees with it."""

import json
import os
import shutil
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np

from novelmem.cache import cache_folder
from novelmem.progress import Progress
from novelmem.text import digest
from novelmem.vectors import Vectors, normalised

Encode = Callable[[Sequence[str], str], Vectors]

_WORTH_A_GPU = 500_000  # characters


class Embedder:
    """Nothing is loaded until a text needs a vector."""

    def __init__(self, name: str, progress: Progress) -> None:
        self.name = name
        self._progress = progress
        self._device: str | None = None

    def documents(self, texts: Sequence[str]) -> Vectors:
        return self._encode(texts, "document")

    def queries(self, texts: Sequence[str]) -> Vectors:
        return self._encode(texts, "query")

    def prepare(self, characters: int = 0) -> Encode:
        """Loads the model. A great deal of text to come is worth the seconds that torch takes to reach a GPU."""
        folder = cache_folder() / f"embedder-{digest(self.name)}"
        if not folder.exists():
            from novelmem.embedding.export import export_embedder

            self._progress.notice(f"Preparing the embedder {self.name}. This happens once on a machine.")
            export_embedder(self.name, folder)
        if characters >= _WORTH_A_GPU:
            self._device = accelerator()
        return _load(self.name, folder, self._device)

    def _encode(self, texts: Sequence[str], role: str) -> Vectors:
        return normalised(self.prepare()(texts, role))


def accelerator() -> str | None:
    """The GPU that torch finds, if any. NOVELMEM_GPU=off keeps to the CPU."""
    may_have_one = sys.platform == "darwin" or any(map(shutil.which, ("nvidia-smi", "rocm-smi")))
    if not may_have_one or os.environ.get("NOVELMEM_GPU", "").lower() in ("off", "0", "no", "false"):
        return None
    import torch

    return "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else None


@cache
def _load(name: str, folder: Path, device: str | None) -> Encode:
    prompts = json.loads((folder / "prompts.json").read_text(encoding="utf-8"))
    if device is None and (folder / "model.onnx").exists():
        run = exported(folder)
        return lambda texts, role: run([prompts[role] + text for text in texts])
    from novelmem.embedding.export import load_embedder

    model, lock = load_embedder(name, device or "cpu"), threading.Lock()

    def encode(texts: Sequence[str], role: str) -> Vectors:
        with lock:  # neither its tokenizer nor MPS can be shared between threads
            return model.encode(list(texts), prompt=prompts[role], show_progress_bar=False)  # type: ignore[no-any-return]

    return encode


def exported(folder: Path) -> Callable[[Sequence[str | tuple[str, str]]], Vectors]:
    """Runs an exported model on texts, or on pairs of texts."""
    import onnxruntime
    from tokenizers import Tokenizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(folder / "model.onnx", options, providers=["CPUExecutionProvider"])
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    wanted = {given.name for given in session.get_inputs()}

    # One text at a time: int8 scales are set per batch, so in a batch a vector would depend on its
    # neighbours, and an edit would not give the records of a rebuild. It also wastes no work on padding.
    def one(text: str | tuple[str, str]) -> Vectors:
        encoding = tokenizer.encode(*text) if isinstance(text, tuple) else tokenizer.encode(text)
        given = {"input_ids": encoding.ids, "token_type_ids": encoding.type_ids}
        (output,) = session.run(None, {key: np.array([ids]) for key, ids in given.items() if key in wanted})
        return np.asarray(output[0], np.float32)

    def many(texts: Sequence[str | tuple[str, str]]) -> Vectors:
        with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
            return np.stack(list(pool.map(one, texts)))

    return many
