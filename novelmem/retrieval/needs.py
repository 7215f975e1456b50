"""How much a chapter that is still to be written needs each earlier sentence."""

from collections.abc import Sequence

import numpy as np

from novelmem.retrieval.ranking import Scores, relevance
from novelmem.stores.cast import Bearer
from novelmem.stores.view import View
from novelmem.text import bare


def needed(view: View, brief: str, present: Sequence[Bearer]) -> Scores:
    if not bare(brief):
        return np.zeros(len(view.in_view), np.float32)
    return relevance(view, [brief])[0]
