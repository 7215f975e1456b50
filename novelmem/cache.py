"""The folder for what all books on this machine share, such as an exported embedder."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    folder = Path(os.environ.get("NOVELMEM_CACHE") or user_cache_path("novelmem"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder
