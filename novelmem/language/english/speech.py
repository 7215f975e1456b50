"""How English marks speech and points at people. It implements `reading.voices.grammar.Grammar`."""

import re
from typing import Literal

from novelmem.language.english.referring import adverb, forms_of, is_verb, references
from novelmem.language.wordlists import word_list
from novelmem.reading.voices.grammar import Reference, Span, Stretch, Tag, Tense

__all__ = ["references"]

DROPS_SUBJECTS = False

_SAYING = forms_of(word_list("english", "voice_speech_verbs"))
_THINKING = forms_of(word_list("english", "voice_thinking_verbs"))
_ABSENT = frozenset(word_list("english", "voice_absent_verbs"))
_READING = frozenset(["read", "reads", "ran", "quoted", "quotes"])  # the words are someone else's
_WORD = re.compile(r"[^\W\d_]+(?:['’]t)?")
_FIRST_PERSON = re.compile(r"\b(?:I|me|[Mm]y)\b")
_INTERRUPTED = re.compile(r"[,?!][”\"’']\s(?:\w+\s)?(?:said|says)\b")  # a tag that lacks its second comma
_TAG_LENGTH = 90
_SPEAKER_NOUN = re.compile(
    r"[,?!][”\"’']\s(?:(?:said|says|asked|asks|replied|cried)\sthe\s(\w+)[,.;:]"
    r"|the\s(\w+)\s(?:said|says|asked)\b)"
)
_REPLY_OF = re.compile(r"\s*(?:was|came)\s+")  # "was Ann's answer"
_TO = re.compile(r"\b(?:to|asked|asks|told|tells)\s+$")

_NAME = r"(?:(?:Mrs?|Ms|Dr|St)\.\s+)?[A-ZÀ-Þ][\w'’-]{1,24}(?:\s+[A-ZÀ-Þ][\w'’-]{1,24}){0,2}"
_ENDEARMENT = "|".join(word.replace(" ", r"\s") for word in word_list("english", "voice_endearments"))
_VOCATIVE = re.compile(
    rf"""(?: (?: ^[“"‘'—―–-]{{0,2}}\s? | (?<!Mr|Ms|Dr|St)(?<!Mrs)[.!?]\s{{1,2}} ) (?P<opening>) | ,\s )
    (?i:(?:{_ENDEARMENT})\s)? (?P<name>{_NAME}) (?= [,.!?;:…—–] | -- )""",
    re.VERBOSE,
)
# A name after one of these is in a list or in apposition.
_NOT_CALLING = re.compile(
    r"\b(?:(?:my|his|her|our|their|your)\s+(?:\w+\s+)?(?:{})|[a-z]+\s+[A-Z]\w+)$".format(
        "|".join(
            [*word_list("english", "voice_men"), *word_list("english", "voice_women"), "friend", "cousin"]
        )
    )
)
_LISTED = re.compile(r",\s+(?:(?:and|or)\s+[A-Z]|who\b|whom\b)")
_SELF_NAME = re.compile(
    rf"\b(?:[Mm]y name(?: is| was|['’]s)|[Cc]alls? me|I am|I['’]m|I,)\s+({_NAME})(?=[,.;!—])"
)
_CAPITALISED = re.compile(_NAME)
_LISTENING = re.compile(
    r"\b(?:listen(?:ed|s)|heard|hears|silent|sa(?:id|ys) nothing|no (?:answer|reply)"
    r"|(?:not|n['’]t) (?:answer|reply|respond|speak))\b"
)
_BARE_TAG = re.compile(r"(?:[\w.]+\s){1,3}(?:said|says|asked|asks)(?:\s\w+ly)?\.")
_GREETING = re.compile(r"[*_]?(?:My\s+)?[Dd]ear(?:est)?\s[\w .]+[,:—-]*[*_]?")
_FAREWELL = re.compile(
    r"[*_]?(?:Yours|Your\s(?:loving|affectionate|friend)|Sincerely|Love,|With love|Ever\s)"
)
_INSET_TAG = re.compile(r"(?<=[,?!…])\s+[—–]?\s*(?=[a-zA-Z])|\s+[—–]\s*(?=[a-zA-Z])")
_INSET_END = re.compile(r"(?<!Mr|Ms|Dr|St)(?<!Mrs)[.:](?=\s|$)|(?=\s[—–])|$")
_INWARD = re.compile(
    r"(?:(?:could|did|does|can)(?:n't| not)?|can't) (?:see|hear|feel|smell|know|think|imagine|remember)\b"
    r"|(?:was|is)(?:n't| not)? (?:afraid|ashamed|aware|certain|conscious|glad|sorry|sure)\b"
    r"|(?:had|has)(?:n't| not| never| always)? "
    r"(?:known|thought|meant|noticed|expected|supposed|forgotten|hoped)\b"
)
_PAST = re.compile(r"\b(?:was|were|had|did|said|[a-z]{2,}(?<!e)ed)\b")
_PRESENT = re.compile(r"\b(?:is|am|are|has|does|says|say|I['’]m|(?:[Ss]he|[Hh]e)\s[a-z]+(?<!a)s)\b")


def speaker_nouns(text: str) -> frozenset[str]:
    return frozenset((after or before).lower() for after, before in _SPEAKER_NOUN.findall(text))


def count_first_person(words: str) -> int:
    return len(_FIRST_PERSON.findall(words))


def is_speech(before: str, words: str) -> bool:
    lead, inner = before.rstrip(" \n*_("), words[1:].rstrip("”\"’'»*_ ")
    punctuated = inner.endswith((".", ",", "!", "?", "…", "—", "–", "-", ";", ":"))
    if punctuated and _INTERRUPTED.search(lead):
        return True
    if not lead and _FIRST_PERSON.search(inner):
        return True
    if not lead[-1:].isalnum():
        return punctuated or lead.endswith(":") or len(inner) > 40 or (bool(lead) and _ends_in_saying(lead))
    return (_ends_in_saying(lead) and (punctuated or inner[:1].isupper())) or (
        punctuated and len(inner) > 100
    )


def _ends_in_saying(lead: str) -> bool:
    last = "".join(lead.split()[-1:])
    return last in _SAYING and not last.startswith("call")


def tag_before(text: str, stretch: Stretch) -> Tag | None:
    lead = text[stretch.start : stretch.end].rstrip(" \n*_—-")
    if not (lead.endswith((",", ":")) or _ends_in_saying(lead[-20:])):
        return None
    verbs = [
        word for word in _WORD.finditer(text, stretch.start, stretch.end) if word[0] in _SAYING | _READING
    ]
    subjects = [subject for subject in stretch.subjects if not subject.fronted] or stretch.subjects
    if opening := _opening_tag(text, stretch):
        subjects = [opening.speaker, *subjects] if opening.speaker else []
    if not verbs:
        return Tag(None) if lead.endswith(":") else None
    verb = verbs[-1]
    if verb[0] in _READING or not subjects or re.search(r"\bwho\b", text[subjects[0].end : verb.start()]):
        return Tag(None)
    nearest = [subject for subject in stretch.subjects if subject.end <= verb.start()][-1:]
    if nearest and all(map(_is_verb_prefix, _WORD.findall(text, nearest[0].end, verb.start()))):
        return Tag(nearest[0], _listener(text, stretch, verb.start()), silent=verb[0] in _THINKING)
    if subjects[0].start < verb.start() or opening:
        alone = all(subject.kind == "third" or subject.word == subjects[0].word for subject in subjects[1:])
        return Tag(subjects[0] if alone else None, _listener(text, stretch, verb.start()))
    return Tag(None)


def _is_verb_prefix(word: str) -> bool:
    return adverb(word) or word in ("had", "has", "was", "is", "would")


def tag_after(text: str, stretch: Stretch, words: str) -> Tag | None:
    if tag := _opening_tag(text, stretch):
        stopped = words.rstrip("”\"’'»*_ ").endswith(".") and not words.rstrip("”\"’'»*_ ").endswith("..")
        return None if stopped and is_listening(text[stretch.start : stretch.end]) else tag
    first = next(iter(stretch.references), None)
    if first and first.role == "owner" and _REPLY_OF.fullmatch(text, stretch.start, first.start):
        return Tag(first) if len(stretch.references) == 1 else None
    if not words.rstrip("”\"’'»*_ ").endswith(","):
        return None
    # After a comma any verb is a tag.
    lead = _WORD.findall(text, stretch.start, first.start) if first else []
    return Tag(first) if first and len(lead) <= 1 and first.role in ("subject", "topic") else None


def _opening_tag(text: str, stretch: Stretch) -> Tag | None:
    """Narration that opens with "said Ann" or "Ann said"."""
    words = list(_WORD.finditer(text, stretch.start, min(stretch.end, stretch.start + _TAG_LENGTH)))[:8]
    for index, word in enumerate(words):
        phrase = f"{word[0]} {words[index + 1][0]}" if index + 1 < len(words) else ""
        if word[0] in _SAYING or phrase in _SAYING or word[0] in _READING:
            speaker = _speaker_of(text, stretch, word)
            inverted = all(adverb(earlier[0]) for earlier in words[:index])
            if speaker is None and not inverted and word[0] not in ("said", "says", "asked", "asks"):
                return None
            if word[0] in _READING:
                return Tag(None) if word[0] != "ran" or inverted else None
            return Tag(speaker, _listener(text, stretch, word.start()), silent=word[0] in _THINKING)
        if is_verb(word[0]) and not _is_verb_prefix(word[0]) and not word[0].endswith("s"):
            break
    return None


def _speaker_of(text: str, stretch: Stretch, verb: re.Match[str]) -> Reference | None:
    people = [reference for reference in stretch.references if reference.role not in ("owner", "topic")]
    if not people:
        return None
    first = people[0]
    if first.start < verb.start():
        between = _WORD.findall(text, first.end, verb.start())
        return first if first.role == "subject" and all(map(_is_verb_prefix, between)) else None
    inverted = all(adverb(word) for word in _WORD.findall(text, stretch.start, verb.start()))
    return (
        first
        if inverted
        and first.role == "subject"
        and first.clause <= 1
        and "," not in text[verb.end() : first.start]
        else None
    )


def _listener(text: str, stretch: Stretch, verb: int) -> Reference | None:
    for reference in stretch.references:
        spoken_to = _TO.search(text, max(verb, reference.start - 8), reference.start)
        if spoken_to and reference.role == "object" and reference.start - verb < 30:
            return reference
    return None


def is_bare_tag(text: str, stretch: Stretch) -> bool:
    return bool(_BARE_TAG.fullmatch(text, stretch.start, stretch.end))


def inset_tag(line: str) -> Span | None:
    for pause in _INSET_TAG.finditer(line, 2):
        words = _WORD.findall(line, pause.end(), pause.end() + 40)[:3]
        for index, word in enumerate(words):
            named = all(each[0].isupper() or each in ("he", "she") for each in words[:index])
            subject = index > 0 or (
                len(words) > 1 and (words[1][0].isupper() or words[1] in ("he", "she", "the"))
            )
            if word in _SAYING and word.endswith(("ed", "said", "s")) and named and subject:
                end = _INSET_END.search(line, pause.end())
                return pause.start(), end.end() if end else len(line)
    return None


def is_listening(narration: str) -> bool:
    return bool(_LISTENING.search(narration[:60]))


def vocatives(words: str) -> list[Span]:
    found = []
    for call in _VOCATIVE.finditer(words):
        if call["opening"] is None:
            apposed = _NOT_CALLING.search(words, max(0, call.start() - 30), call.start())
        else:
            apposed = None
        # A name that makes a whole sentence more often answers a question than calls anyone.
        alone = (
            call["opening"] is not None
            and words[call.end()] in ".?"
            and call.start("name") == call.end("opening")
        )
        if not (apposed or alone or _LISTED.match(words, call.end())):
            found.append(call.span("name"))
    return found


def self_names(words: str) -> list[str]:
    return [" ".join(name.split()) for name in _SELF_NAME.findall(words)]


def possible_names(narration: str) -> list[str]:
    return [" ".join(re.sub(r"['’]s$", "", name).split()) for name in _CAPITALISED.findall(narration)]


def letter_edge(line: str) -> Literal["opens", "closes"] | None:
    return "opens" if _GREETING.fullmatch(line) else "closes" if _FAREWELL.match(line) else None


def conduct(following: str) -> Literal["acts", "thinks"] | None:
    words = [word.replace("’", "'") for word in _WORD.findall(following)]
    if words[:1] == ["who"]:  # an aside parts the subject from its verb
        words = _WORD.findall(following.lstrip(", \n").partition(",")[2])
    words = [word for word in words if word in _ABSENT or not adverb(word)]
    if not words or words[0] in ("d", "s", "ll"):
        return None
    if _INWARD.match(" ".join(words[:4])):
        return "thinks"
    if words[0] in _ABSENT:
        ongoing = words[0] in ("was", "is") and len(words) > 1 and words[1].endswith(("ing", "seated"))
        return "acts" if ongoing and words[1] not in ("going", "coming", "being") else None
    return "thinks" if words[0] in _THINKING else "acts" if is_verb(words[0]) else None


def tense(narration: str) -> Tense | None:
    return "present" if len(_PRESENT.findall(narration)) > len(_PAST.findall(narration)) * 0.6 else "past"


def length(sentence: str) -> int:
    return len(sentence.split())
