"""Counts tokens for budgets."""

import threading
import time
from collections.abc import Callable

from novelmem.cache import cache_folder
from novelmem.progress import Progress
from novelmem.text import digest, estimate_tokens

Counter = Callable[[str], int]

_WAIT_SECONDS = 10
_RETRY_SECONDS = 24 * 3600


def token_counter(tokenizer: str, progress: Progress) -> Counter:
    """The named tiktoken encoding, or the estimate where it isn't named or can't be had."""
    if tokenizer == "estimate":
        return estimate_tokens
    failed = cache_folder() / f"tiktoken-{digest(tokenizer)}.failed"
    if not (failed.exists() and time.time() - failed.stat().st_mtime < _RETRY_SECONDS):
        if counter := _load(tokenizer):
            return counter
        failed.touch()
    progress.notice(f"tiktoken couldn't load “{tokenizer}”, so tokens are estimated. It is tried once a day.")
    return estimate_tokens


def _load(tokenizer: str) -> Counter | None:
    import tiktoken

    loaded: list[tiktoken.Encoding] = []

    def fetch() -> None:
        try:
            loaded.append(tiktoken.get_encoding(tokenizer))
        except (OSError, ValueError):
            return

    # tiktoken downloads its vocabulary with no time-out.
    thread = threading.Thread(target=fetch, daemon=True)
    thread.start()
    thread.join(_WAIT_SECONDS)
    return (lambda text: len(loaded[0].encode_ordinary(text))) if loaded else None
