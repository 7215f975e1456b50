"""A book of any length, made from a sample novel, for measuring speed.

The sample is told over and over. Each telling has new people beside the two leads, and other words in
half of the places where a word can be swapped, so that no sentence is met twice and no cache helps.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from novelmem import Book, CastMember

SAMPLES = {"en": "makeweight", "zh": "xianxia"}
LENGTHS = {"en": 9000, "zh": 2500}  # of a chapter, in characters
HEADINGS = {"en": "Chapter {}", "zh": "第{}章"}

_LEADS = 2
_SWAPPED = 0.5
_SURNAMES = (
    "王李张刘陈杨赵黄周吴徐孙胡朱何郭罗郑梁谢宋唐韩冯邓曹彭萧蔡潘"
    "袁董杜叶程苏魏吕丁卢姚崔钟谭陆汪范廖贾韦邹孟秦薛尹"
)
_GIVEN = (
    "瑾瑜琪琳璇瑶珂玮琛璟昊晟曦昭晗煜烨炜霖霆澜渊泓沐涵淳峻岚崧彦弘毅骏鹏翊翰铭钧锦睿聪慧婉娴萱芷茗荃筠桐楠枫"
)
_ONSETS = ("B", "Br", "C", "Cl", "D", "F", "G", "Gr", "H", "K", "L", "M", "N", "P", "R", "S", "St", "T", "W")
_MIDDLES = ("al", "an", "ar", "el", "en", "er", "il", "in", "ol", "or", "ul", "un")
_ENDINGS = ("by", "cott", "den", "ford", "ham", "ley", "low", "mer", "rick", "son", "ton", "well", "win")
_TITLE = re.compile(r"(?:Mrs?|Miss|Dr|Sir|Lady|Old|Aunt|Uncle)\b")
_AFTER_ARTICLE = re.compile(r"(?:(?<=\bthe )|(?<=\ba ))([a-z]{3,})\b")


class Serial:
    def __init__(self, sample: "Book", seed: int = 0) -> None:
        self.language, self._seed = sample.status().language, seed
        text = "\n\n".join(sample.get(chapter.id).text for chapter in sample.chapters())
        cast = sample.cast()
        self._others = [member for member in cast if member.kind == "person"][_LEADS:]
        names = sorted(
            {name for each in cast for name in (each.name, *each.aliases)}, key=lambda n: (-len(n), n)
        )
        self._names = re.compile(f"({'|'.join(map(re.escape, names))})")
        self._paragraphs = [self._pieces(paragraph) for paragraph in re.split(r"\n\s*\n", text)]
        self._words: dict[str, list[str]] = defaultdict(list)
        for word, kind in dict.fromkeys(piece for paragraph in self._paragraphs for piece in paragraph):
            self._words[kind].append(word)

    def _pieces(self, paragraph: str) -> list[tuple[str, str]]:
        """Each with its kind: "name", a class of words that can stand for each other, or "" for the rest."""
        pieces = []
        for at, part in enumerate(self._names.split(paragraph)):
            if at % 2:
                pieces.append((part, "name"))
            elif self.language == "en":
                pieces += [(word, "word" * (n % 2)) for n, word in enumerate(_AFTER_ARTICLE.split(part))]
            else:
                import rjieba

                pieces += [
                    (word, tag if len(word) == 2 and tag in ("n", "v", "a", "d") else "")
                    for word, tag in rjieba.tag(part)
                ]
        return pieces

    def chapters(self) -> Iterator[str]:
        """Their texts, without end. The same seed gives the same ones."""
        waiting, length = [], 0
        for number in count(1):
            for paragraph in self._telling(random.Random(f"{self._seed} {number}")):
                waiting.append(paragraph)
                length += len(paragraph)
                if length >= LENGTHS[self.language]:
                    yield "\n\n".join(waiting)
                    waiting, length = [], length - LENGTHS[self.language]

    def _telling(self, chance: random.Random) -> Iterator[str]:
        rename = _english_names if self.language == "en" else _chinese_names
        renamed = {old: new for member in self._others for old, new in rename(member, chance).items()}

        def told(word: str, kind: str) -> str:
            if kind == "name":
                return renamed.get(word, word)
            return chance.choice(self._words[kind]) if kind and chance.random() < _SWAPPED else word

        for paragraph in self._paragraphs:
            yield "".join(told(*piece) for piece in paragraph)


def manuscript(language: str, chapters: Sequence[str]) -> str:
    heading = HEADINGS[language]
    return "".join(f"{heading.format(number)}\n\n{text}\n\n" for number, text in enumerate(chapters, 1))


def _chinese_names(member: "CastMember", chance: random.Random) -> dict[str, str]:
    """Character for character, so that a name and its familiar forms still go together."""
    new = chance.choice(_SURNAMES) + "".join(chance.choices(_GIVEN, k=len(member.name) - 1))
    swaps = str.maketrans(member.name, new)
    return {name: name.translate(swaps) for name in (member.name, *member.aliases)}


def _english_names(member: "CastMember", chance: random.Random) -> dict[str, str]:
    words: dict[str, str] = defaultdict(lambda: "".join(map(chance.choice, (_ONSETS, _MIDDLES, _ENDINGS))))
    return {
        name: " ".join(word if _TITLE.match(word) else words[word] for word in name.split())
        for name in (member.name, *member.aliases)
    }
