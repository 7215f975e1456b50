"""The weight of each signal, in log-odds, for both languages.

They are a logistic fit to model-labelled cases; docs/figures.md names the books. The weights of the
strategies that are off by default fitted to about nothing, and are set by hand.
"""

SEARCH = {
    "words": 0.11,
    "words beside": 0.24,
    "words around": 0.29,
    "names": 0.55,
    "names near": 0.42,
    "names around": 0.58,
    "sense": 0.72,
    "sense beside": 0.20,
    "sense near": 0.65,
    "passage": 0.41,
    "routed": 2.80,
    "tagged": 0.42,
    "claim": 0.49,
    "figure": 0.43,
    "asks": -0.63,
    "length": -0.5,  # a long unit must earn its room
    "new words": 0.22,
    "rare words": 0.47,
    "introduces": 0.63,
    "graph": 0.5,
    "paths": 0.5,
    "tree": 0.1,
}

NEEDS = {
    "fact": 0.90,
    "promise": 0.82,
    "figure": 0.38,
    "asks": -1.02,
    "length": 1.26,
    "new words": 0.09,
    "introduces": 0.31,
    "age": -0.32,
    "late in its chapter": 0.79,
    "commonplace": -0.13,
    "cast around": 0.92,
    "last seen": 1.06,
    "introduced": 0.33,
    "known of them": 1.00,
    "brief": 0.28,
    "passage": 0.10,
    "words near": 0.39,
}
