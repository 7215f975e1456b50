"""What each signal counts for."""


def evidence_weights(language: str) -> dict[str, float]:
    return {"words": 4, "alike": 4, "people": 2, "facets": 5}
