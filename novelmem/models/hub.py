"""Loading a model from Hugging Face or from a folder."""

from collections.abc import Iterator
from contextlib import contextmanager

from novelmem.errors import ModelError
from novelmem.text import clip, one_line


@contextmanager
def downloading(name: str, alternative: str) -> Iterator[None]:
    from huggingface_hub.utils.tqdm import enable_progress_bars
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    enable_progress_bars()  # of downloads, which can take minutes
    try:
        yield
    except Exception as error:  # the hub, its HTTP client and each loader raise types of their own
        raise ModelError(
            f"The model “{name}” couldn't be downloaded or loaded ({clip(one_line(str(error)), 200)}). "
            f"Check its name, the network and the free disk space, or {alternative}."
        ) from None
