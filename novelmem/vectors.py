"""Unit vectors, as they are compared and as they are stored."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]


def normalised(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9), np.float32)


def pooled(vectors: Vectors) -> Vectors:
    return normalised(vectors.sum(axis=0))


def packed(vector: Vectors) -> bytes:
    return vector.astype(np.float16).tobytes()


def unpacked(blobs: Iterable[bytes]) -> Vectors:
    rows = list(blobs)
    width = len(rows[0]) // 2 if rows else 0
    return np.frombuffer(b"".join(rows), np.float16).reshape(len(rows), width).astype(np.float32)
