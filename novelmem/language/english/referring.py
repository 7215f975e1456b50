"""Finds the words of an English sentence that point at people, and the role of each, without a parser."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from novelmem.language.wordlists import word_list
from novelmem.reading.records import Gender, Mention
from novelmem.reading.voices.grammar import Kind, Reference, Role, Span


def _words(name: str) -> frozenset[str]:
    return frozenset(word_list("english", f"voice_{name}"))


def forms_of(verbs: Iterable[str]) -> frozenset[str]:
    """Each verb with its regular past and present. The forms that don't exist never turn up."""
    forms = set()
    for verb in verbs:
        stem = verb[:-1] + "i" if re.search("[^aeiou]y$", verb) else verb.removesuffix("e")
        forms |= {verb, verb + "s", stem + "es", stem + "ed", verb + verb[-1] + "ed"}
    return frozenset(forms)


_VERBS, _ADVERBS, _OPENERS = _words("verbs"), _words("adverbs"), _words("clause_openers")
_PREPOSITIONS, _DETERMINERS = _words("prepositions"), _words("determiners")
_SAYING = forms_of(_words("speech_verbs"))
_NOUNS: dict[str, Gender] = {
    **dict.fromkeys(_words("people"), "unknown"),
    **dict.fromkeys(_words("men"), "male"),
    **dict.fromkeys(_words("women"), "female"),
}
_PRONOUNS: dict[str, tuple[Kind, Gender, Role]] = {
    "he": ("third", "male", "subject"),
    "him": ("third", "male", "object"),
    "his": ("third", "male", "owner"),
    "she": ("third", "female", "subject"),
    "her": ("third", "female", "owner"),
    "hers": ("third", "female", "bystander"),
    "i": ("first", "unknown", "subject"),
    "me": ("first", "unknown", "object"),
    "my": ("first", "unknown", "owner"),
    "you": ("second", "unknown", "object"),
    "your": ("second", "unknown", "owner"),
}
_ANYONE = frozenset(["someone", "somebody", "anyone", "anybody"])
_AROUND, _COPULAS, _CROWD = _words("near_prepositions"), _words("copulas"), _words("crowds")
_SUBORDINATING, _TAKES_CLAUSE = _words("subordinators"), forms_of(_words("double_verbs"))
_EPITHETS = ("old", "young", "little", "poor")
_PAUSES = frozenset([",", ";", ":", "—", "–", "--", "(", ")"])
_POSSESSIVE = frozenset(["'s", "’s", "'", "’"])
_TOKEN = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*(?:['’]t\b)?|(?<=\w)['’](?:[a-z]{1,2}\b)?|--|[,;:—–().!?]")


def adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and word.islower() and word not in ("reply", "family"))


@lru_cache(maxsize=1 << 16)
def is_verb(word: str) -> bool:
    """Whether it could be a finite verb, given that it follows a noun."""
    if not word.islower() or word in _PREPOSITIONS or word in _OPENERS or word in _DETERMINERS:
        return False
    return word.replace("’", "'") in _VERBS or (
        word.endswith(("ed", "s")) and word not in _ADVERBS and len(word) > 1
    )


@dataclass
class _Sentence:
    """Tokens, with each name as one. `words` is padded, so that looking past either end is safe."""

    words: list[str] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    names: dict[int, str] = field(default_factory=dict)
    nouns: frozenset[str] = frozenset()  # the chapter's own words for people

    def add(self, text: str, start: int, end: int) -> None:
        for token in _TOKEN.finditer(text, start, end):
            self.words.append(token[0])
            self.spans.append(token.span())


def references(text: str, span: Span, people: Sequence[Mention], nouns: frozenset[str]) -> list[Reference]:
    sentence, reached = _Sentence(nouns=nouns), span[0]
    for mention in people:
        sentence.add(text, reached, mention.start)
        sentence.names[len(sentence.words)] = mention.name
        sentence.words.append("Name")
        sentence.spans.append((mention.start, mention.end))
        reached = mention.end
    sentence.add(text, reached, span[1])
    count, words = len(sentence.words), sentence.words
    if not count:
        return []
    if not (words[0] == "Name" or _is_missed_name(text, sentence)):
        words[0] = words[0].lower()
    words += [""] * 8
    fronted = words[0] in _SUBORDINATING or ("," in words and _is_fronting(words[0]))
    found: list[Reference] = []
    clause = 0
    for at in range(count):
        word = words[at]
        if word in _PAUSES or word in _OPENERS or word in ("it", "they", "we"):
            clause, fronted = clause + _opens_clause(words, at), fronted and word != ","
        elif described := _describe(sentence, at):
            kind, gender, role = described
            if role == "subject" and any(each.role == role and each.clause == clause for each in found[-3:]):
                fronted = False  # a second subject starts the main clause, comma or no comma
            label = sentence.names.get(at) or word.lower()
            found.append(Reference(*sentence.spans[at], kind, role, clause, label, gender, fronted))
    return found


def _is_missed_name(text: str, sentence: _Sentence) -> bool:
    """A sentence that opens with an unknown word and a verb of speech opens with a person."""
    first, second = [*sentence.words, ""][:2]
    known = first.lower() in _PRONOUNS or first.lower() in _NOUNS or first.lower() in _ANYONE
    return first.istitle() and not known and second in ("said", "says", "asked", "asks", "nodded", "smiled")


def _is_fronting(first: str) -> bool:
    participle = first.endswith(("ing", "ed")) and not first.endswith("thing") and first not in _SAYING
    return first in _SUBORDINATING or first in _PREPOSITIONS or participle


def _opens_clause(words: Sequence[str], at: int) -> bool:
    """A verb or a phrase after a comma or "and" keeps the subject; "before her" is a phrase."""
    word, after = words[at], words[at + 1]
    if word in ("it", "they", "we"):
        return is_verb(after)
    if word in (",", "and", "but", "then"):
        keeps = is_verb(after) or adverb(after) or after.endswith("ing") or after in _PREPOSITIONS
        return not (keeps or after in ("and", "but", ","))
    return after not in ("him", "her", "me")


def _describe(sentence: _Sentence, at: int) -> tuple[Kind, Gender, Role] | None:
    words, word = sentence.words, sentence.words[at]
    lower = word.lower()
    if at in sentence.names:
        return "name", "unknown", _role(words, _phrase_start(words, at), at)
    if lower in _PRONOUNS:
        return _pronoun(words, at)
    if lower in _ANYONE:
        return "stranger", "unknown", _role(words, at, at)
    gender = _NOUNS.get(lower) or _NOUNS.get(lower.rpartition("-")[2])
    gender = gender or ("female" if lower.endswith("woman") else None)
    gender = gender or ("male" if lower.endswith("man") and lower != "human" else None)
    speaks = word.istitle() and (words[at + 1] in _SAYING or words[at - 1] in ("said", "says"))
    if not (gender or speaks or lower in sentence.nouns):
        return None
    start = _phrase_start(words, at)
    apposed = at + 1 in sentence.names or (
        words[start - 1] == "," and start - 2 in sentence.names and words[at + 1] in ",."
    )
    bare = start == at and word.islower() and at > 0
    predicative = words[start - 1] in _COPULAS and not is_verb(words[at + 1])
    if apposed or bare or predicative or words[at + 1].lower() in _NOUNS:
        return None
    role = _role(words, start, at)
    # In "the other door" and "the guard room" the noun is no person.
    ends_phrase = role != "object" or _ends_phrase(words[at + 1]) or words[at + 1].endswith("ing")
    return ("stranger", gender or "unknown", role) if ends_phrase else None


def _pronoun(words: Sequence[str], at: int) -> tuple[Kind, Gender, Role] | None:
    word, before, after = words[at].lower(), words[at - 1], words[at + 1]
    kind, gender, role = _PRONOUNS[word]
    glossed = word in ("he", "she") and after == words[at + 3] == "," and words[at + 2] == "Name"
    if glossed or (words[at] == "i" and at > 0):
        return None
    if (word == "you" and after in _CROWD) or (
        word == "my" and after.lower() in ("dear", "god", "lord", "goodness")
    ):
        return None
    if word == "her" and _ends_phrase(after) and not (is_verb(after) and after not in _VERBS):
        adjective = adverb(after) and after not in _ADVERBS and not _ends_phrase(words[at + 2])
        role = "owner" if adjective or after == "first" else "object"
    elif word == "her" and before in _TAKES_CLAUSE:
        role = "bystander"
    if word == "you" and _starts_clause(words, at):
        role = "subject"
    if role == "object" and before in _AROUND:
        role = "bystander"
    return kind, gender, "topic" if role == "owner" and at == 0 else role


def _ends_phrase(word: str) -> bool:
    closed = word in _PREPOSITIONS or word in _OPENERS or word in _DETERMINERS or word in _PRONOUNS
    return (
        closed or not word.isalpha() or adverb(word) or is_verb(word) or word in ("away", "out", "I", "not")
    )


def _phrase_start(words: Sequence[str], at: int) -> int:
    """Back over adjectives to the determiner or the owner, if there is one."""
    for start in range(at - 1, max(-1, at - 5), -1):
        word = words[start]
        if word in _POSSESSIVE:
            return (
                _phrase_start(words, start - 1)
                if start and at - start < 3 and words[start - 2] not in _POSSESSIVE
                else start
            )
        if word in _DETERMINERS and not (word in ("that", "her") and words[at] == "Name" and start == at - 1):
            return start
        if (
            word in _PREPOSITIONS
            or word in _OPENERS
            or word in _VERBS
            or word in _PRONOUNS
            or not word[0].isalpha()
        ):
            break
        if words[at] == "Name" and word not in _NOUNS and word not in _EPITHETS:
            break
    adjective = words[at - 1] in _EPITHETS
    return at - 1 if adjective else at


def _starts_clause(words: Sequence[str], start: int) -> bool:
    before = words[start - 1]
    return not before or before in _PAUSES or before in _OPENERS or adverb(before)


def _role(words: Sequence[str], start: int, at: int) -> Role:
    before, after = words[start - 1], words[at + 1]
    if after in _POSSESSIVE:
        return "topic" if start == 0 else "owner"
    if (
        start > 0
        and before in _SAYING
        and all(adverb(word) or word in _PAUSES for word in words[max(0, start - 4) : start - 1])
    ):
        return "subject"  # "said Ann"
    if before in _PREPOSITIONS:
        return "object"
    if start == 0:
        return "object" if after == "and" else "subject"
    following = words[at + 2] if adverb(after) else after
    if _starts_clause(words, start):
        paired = before in ("and", "or") and words[start - 2] == "Name"
        joined = paired and (start == 2 or following in ("were", "are"))
        resumed = after == "," and before in (",", "but", "when", "while", ";") and _resumes(words, at + 2)
        return (
            "subject"
            if (is_verb(following) and not joined) or resumed or after.startswith(("'", "’"))
            else "object"
        )
    return (
        "subject" if following in _VERBS or (following.endswith("ed") and not is_verb(before)) else "object"
    )


def _resumes(words: Sequence[str], at: int) -> bool:
    """Whether an aside starts here, as in "but Ann, turning away, said"."""
    return words[at] in ("who", "however", "with", "after") or words[at].endswith("ing")
