"""The pieces from which patterns are built. They match a `Run.mask`, where a capital stands for a name."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from novelmem.language.wordlists import word_list


def listed(name: str) -> frozenset[str]:
    return frozenset(word_list("english", f"claim_{name}"))


def one_of(words: str | Iterable[str]) -> str:
    """Any of these whole words, grouped by first letter because `re` tries alternatives one by one."""
    tails: dict[str, list[str]] = {}
    for word in sorted(words.split() if isinstance(words, str) else words, key=lambda w: (-len(w), w)):
        tails.setdefault(word[0], []).append(re.escape(word[1:]))
    branches = "|".join(f"{first}(?:{'|'.join(rest)})" for first, rest in tails.items())
    return rf"(?:{branches})(?![\w-])"


def cues(*groups: str | Iterable[str]) -> frozenset[str]:
    """Words of which a run must have one before a group of patterns is tried on it."""
    entries = (" ".join([group] if isinstance(group, str) else group) for group in groups)
    return frozenset(word for entry in entries for word in entry.replace("-", " ").split())


def is_quality(word: str) -> bool:
    """Whether a modifier says how something is ("absurd", "drawn"), rather than which kind ("hunting")."""
    if word in FUNCTION_WORDS:
        return True
    return word not in _KINDS and (word in _ADJECTIVES or bool(_QUALITY.fullmatch(word.rpartition("-")[2])))


class Patterns:
    """Compiled when first tried: together they take over a second, and a short note needs only a few."""

    def __init__(self, *sources: str) -> None:
        self._sources = sources

    @cached_property
    def _compiled(self) -> tuple[re.Pattern[str], ...]:
        return tuple(map(re.compile, self._sources))

    def __iter__(self) -> Iterator[re.Pattern[str]]:
        return iter(self._compiled)


FUNCTION_WORDS = listed("function")
VERB_FORMS = listed("verbs")
_ADJECTIVES = frozenset(word_list("english", "name_dictionary_adjectives"))
_KINDS = listed("classifiers")
_QUALITY = re.compile(
    r"[a-z]+(?:ing|ly|ful|ous|ive|less|some|ed|est|ish|[ai]ble|[ae]nt|[^aeo]y)"
    r"|own|other|same|first|second|last|next|only|very|little|old|new|lost|drawn|best|two|three|more|most|half"
)
MEN, WOMEN = listed("men"), listed("women")
PEOPLE = MEN | WOMEN | listed("humans") | listed("trades")
PREPOSITIONS = cues(
    "about above across against among around at behind beside between by from in into like near of off on",
    "over than through to toward towards under upon with without",
)

NAMED = r"\bP++"
PERSON = r"\b(?:P++|H++)"
OBJECT = r"\b(?:P++|M++)"
OWNER = r"\b(?P<who>O++)"
PLACE = r"\bL++"
HIS = r"(?:O++|his|her|my)"

CONTENT = rf"(?!{one_of(FUNCTION_WORDS | VERB_FORMS)})[a-z][a-zé-]*+"
MODIFIERS = rf"(?:{CONTENT}(?:,| and)? ){{0,3}}?"
_NO_NOUN = r"(?!(?:string|earring|ceiling|building|shed|sled|belly)\b)[a-z]{2,}(?:ed|ing|ly)\b"
# A phrase ends before a mark, a small word or a verb. Before another noun it was part of a compound.
PHRASE_END = rf"(?! (?!{one_of(FUNCTION_WORDS | VERB_FORMS)}|{_NO_NOUN}|[PH—(]))(?![\w'-])"
CLAUSE_END = r"(?=[,.;:!?)]| —|\Z)"

_ADVERB = rf"(?:{one_of(listed('adverbs'))}|[a-z]{{2,}}ly\b)"
_AUXILIARY = one_of("had has have having did does do will would shall should can could may might must")
ADVERBS = rf"(?:{_ADVERB} ){{0,3}}"
HELPING = rf"(?:(?:{_ADVERB}|{_AUXILIARY}|used to) ){{0,4}}"
BE = rf"{HELPING}(?:was|is|am|are|were|been|be|being) {ADVERBS}"
HAVE = rf"{HELPING}(?:had|has|have)(?: got)? {ADVERBS}"

# What may part a subject from its verb: "Ann, the cook, died", "Ann, who died", "Ann fell down and died".
_ASIDE = r", (?:an?|the|O+|who|whose|whom|however|too|of course|[a-z]+ing)\b[^,;:—]{0,70}+,"
_REPORTS = one_of(
    "that who whom which if as when said says thought knew saw heard told he she they it we you"
)
_FIRST_ACTION = rf"(?: (?!{_REPORTS})(?:[a-z\d][a-z\d'-]*+|[OLT]++),?){{1,10}}? (?:and|then)"
SUBJECT = rf"(?P<who>{PERSON})(?:(?P<relative>,? who)|{_ASIDE}|(?P<chained>{_FIRST_ACTION}))?? "
