"""Reads traditional characters as simplified ones, so that one set of word lists serves both."""

from novelmem.language.chinese.scripts import converter

HAN = "\u3400-\u9fff\U00020000-\U0003134f"


class _Simplified(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        simple = converter("t2s")(character) if "\u3400" <= character <= "\u9fff" else character
        # The dictionary library takes neither a lone surrogate nor a null.
        self[code] = " " if code == 0 or 0xD800 <= code <= 0xDFFF else simple[0]
        return self[code]


_SIMPLIFIED = _Simplified(zip(map(ord, "乾著妳・•‧「」『』"), "乾着你···“”‘’", strict=True))


def fold(text: str) -> str:
    """Character for character, so that offsets hold and a name folds the same way in every context."""
    return text.translate(_SIMPLIFIED)


def is_han(character: str) -> bool:
    return "\u3400" <= character <= "\u9fff" or character >= "\U00020000"


def is_classical(text: str) -> bool:
    """Modern prose has 的 every thirty characters or so, and the old vernacular far less."""
    return text.count("的") < text.count("之") + 2 * text.count("曰") + text.count("道：")
