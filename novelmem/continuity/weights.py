"""What each sign counts for, in log-odds. `novelmem_eval.fit_judge` writes this file."""

SIGNALS = {
    "words": 0.16,
    "share of words": 2.4,
    "first use": 1.19,
    "last use": 1.98,
    "words beside": 1.0,
    "setting": 0.44,
    "name adrift": 4.5,
    "letters": 2.54,
    "measures": 2.04,
    "claims": 0.99,
    "alike": 7.35,
    "facets": 4.66,
    "facets and words": -3.94,
    "people": 4.7,
    "people and alike": -5.46,
    "people and words": -2.35,
    "people and lasting": 3.78,
    "subjects": 1.51,
    "dead": 2.4,
    "farewell": 1.03,
}

TRAITS = {
    "length": -1.04,
    "asks": -0.83,
    "claims": 0.55,
    "names": -0.4,
    "new words": 0.59,
    "death": 0.86,
    "number": 0.7,
    "kin": 0.29,
}

STAKES = {
    "length": 2.07,
    "asks": -2.17,
    "claims": 0.51,
    "facets": 0.34,
    "lasting": 0.38,
    "number": 0.33,
    "never": 0.72,
    "past": 1.17,
    "echo": 0.31,
}
