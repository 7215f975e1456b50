"""What the memory writes in the book's own language: citations, facts and the headings of a context."""

import tomllib
from functools import cache
from pathlib import Path

PACKAGES = {"en": "english", "zh": "chinese"}


def language_file(code: str, name: str) -> Path:
    return Path(__file__).parent / PACKAGES[code] / "words" / name


@cache
def phrases(code: str) -> dict[str, str]:
    paths = [language_file(code, "phrases.toml"), *sorted(language_file(code, "phrases").glob("*.toml"))]
    return {k: v for path in paths for k, v in tomllib.loads(path.read_text(encoding="utf-8")).items()}


def phrase(code: str, key: str, /, **values: object) -> str:
    return phrases(code)[key].format(**values)


def listed(code: str, items: list[str]) -> str:
    return phrases(code)["comma"].join(items)
