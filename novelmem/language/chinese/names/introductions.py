"""The formulas by which a text gives a name: 姓X名Y, 字Z, 名叫X, 人称X."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from novelmem.language.chinese.names.dictionary import RARE_WORD, frequency, part_of_speech, words
from novelmem.language.chinese.names.guesses import guesses
from novelmem.language.chinese.names.landmarks import kind_by_ending
from novelmem.language.chinese.names.script import HAN
from novelmem.language.chinese.names.spelling import NOT_PEOPLE, NOUN_TAGS, Guess, Shape, is_vocabulary
from novelmem.language.chinese.names.vocabulary import BEINGS, CUES, NEVER, PERSON_NOUNS, SURNAME_GRADE

Formula = Literal["parts", "courtesy", "name", "alias"]


class Introduction(NamedTuple):
    opens: int  # where the formula starts
    start: int  # where the name does
    end: int
    name: str
    guess: Guess
    formula: Formula


_H = f"[{HAN}]"
_CLOSE = f"(?!{_H})"
_PARTS = re.compile(
    f"(?:(?<!百)姓(?P<surname>{_H}{{1,2}}?)[，,]?(?:[单双乳小学]?名|单?讳)|(?<!{_H})名|(?<=[子弟兄侄改])名)"
    f"(?:一个|[叫唤曰]做?)?(?P<given>{_H}{{1,2}}?)(?=字|表字|者|{_CLOSE})"
)
_COURTESY = re.compile(
    f"(?:[表小]?(?<![名文数写识])字|(?<=，)后改字?(?!名))(?!旗)(?P<name>{_H}{{2}})(?=[者也的]|{_CLOSE})"
)
_QUOTED_NAME = f'[“‘"](?P<quoted>[{HAN}·]{{2,9}})[”’"]'
_BARE_NAME = f"(?P<name>[{HAN}·]{{2,9}}?)(?=的|便是|是也|就[好行]|[也吧]?{_CLOSE})"
_GIVES = re.compile(
    f"(?:(?P<alias>{CUES['renames'].pattern}|(?<=，)号(?![为令]))|{CUES['names'].pattern}|(?P<plain>叫))"
    f"(?:[叫唤][做作]?|[为是作做曰])?(?:{_QUOTED_NAME}|{_BARE_NAME})"
)
_DESCRIBED = re.compile(f"[”’]?的{_H}{{1,6}}")


def introductions(text: str) -> list[Introduction]:
    return sorted([*_in_parts(text), *_courtesy_names(text), *_given_names(text)])


def _in_parts(text: str) -> Iterator[Introduction]:
    for match in _PARTS.finditer(text):
        name = (match["surname"] or "") + match["given"]
        if NEVER.isdisjoint(match["given"]) and not is_vocabulary(name):
            yield Introduction(match.start(), match.start(), match.end(), name, Guess("full", 6), "parts")


def _courtesy_names(text: str) -> Iterator[Introduction]:
    for match in _COURTESY.finditer(text):
        if NEVER.isdisjoint(name := match["name"]):
            guess = Guess("bare", 0, frequency(name) > 0)
            yield Introduction(match.start(), *match.span("name"), name, guess, "courtesy")


def _given_names(text: str) -> Iterator[Introduction]:
    for match in _GIVES.finditer(text):
        group = "quoted" if match["quoted"] else "name"
        name, (start, end) = match[group], match.span(group)
        if is_vocabulary(name) or _is_clause(name, quoted=group == "quoted"):
            continue
        if guess := _reading(text, match, name, end):
            yield Introduction(match.start(), start, end, name, guess, "alias" if match["alias"] else "name")


def _is_clause(name: str, quoted: bool) -> bool:
    """真名无人知晓 gives no name."""
    surnamed = SURNAME_GRADE.get(name[0]) in ("plain", "mixed", "wordlike")
    if any(guess.odds > 2 or (guess.shape == "full" and surnamed) for guess in guesses(name)):
        return False
    if len(name) > 5 or name[0] in NEVER or (not quoted and not NEVER.isdisjoint(name)):
        return True
    everyday = [word for word in words(name) if len(word) > 1 and frequency(word) >= RARE_WORD]
    return not quoted and (
        name[0] in "一来去无未" or any(part_of_speech(w) not in NOUN_TAGS for w in everyday[-1:])
    )


def _reading(text: str, match: re.Match[str], name: str, end: int) -> Guess | None:
    """A formula names swords and towns too. The noun beside it tells which, or else the spelling."""
    described = _DESCRIBED.match(text, end)
    noun_ends = list(range(described.end(), end + 1, -1)) if described else []
    noun_ends.append(match.start() - (text[match.start() - 1 : match.start()] in ("，", ",")))
    personal = match["alias"] and match["alias"] not in CUES["renames anything"]
    shape = "bare" if personal else next(filter(None, (_noun_shape(text, at) for at in noun_ends)), None)
    readings = guesses(name)
    best = max(readings, key=lambda guess: guess.odds, default=None)
    person = next((guess for guess in readings if guess.shape not in NOT_PEOPLE), Guess("bare", -2, True))
    if match["plain"] and not (shape and (described or (best and best.odds > 0))):
        return None
    if shape in NOT_PEOPLE and not (person.odds > 4 and not person.wordlike and best is person):
        return best if best and best.shape in NOT_PEOPLE and len(name) > 2 else Guess(shape, 0, True)
    if (
        best
        and best.shape in NOT_PEOPLE
        and best.odds > max(2, person.odds)
        and not match["alias"]
        and not shape
    ):
        return best
    if shape or match["alias"] or match[0][0] in "我他她":
        return person._replace(odds=max(person.odds, -2))
    return best


def _noun_shape(text: str, end: int) -> Shape | None:
    if PERSON_NOUNS.ending(text, end) or BEINGS.ending(text, end):
        return "bare"
    named = (guess for size in (2, 3) if size <= end for guess in guesses(text[end - size : end]))
    if any(guess.shape == "full" and guess.odds > 3 and not guess.wordlike for guess in named):
        return "bare"  # 李青山 is no mountain
    return kind_by_ending(text, end)
