import random

import pytest

from manuscript.samples import CHINESE, chapters, headings
from novelmem.errors import InputError
from novelmem.manuscript import decode, read_manuscript

TRADITIONAL = "潮水退到了最後一根標桿之外，阿梨提著燈沿著灘塗慢慢地走。"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(
            (CHINESE, e)
            for e in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030")
        ),
        *(
            (text, "gbk")
            for text in ("楔子", "他死了。", "# 第一章\n\n剑", 'title = "夜潮"', TRADITIONAL, "阿Q走了")
        ),
        *((text, "big5") for text in (TRADITIONAL, "第一章", "他死了。")),
        *(
            (text, "cp1252")
            for text in ("café", "“No,” she said—twice.", "It’s £5", "Émile’s fiancée", "déjà vu")
        ),
        ("“No,” she said—twice. It’s a café.", "mac_roman"),
        ("Plain words.", "utf-16-le"),
        ("Plain words.", "utf-16-be"),
        ("阿梨提着灯慢慢地走", "utf-16-le"),
        ("plain " * 20_000 + "naïve", "cp1252"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_text_is_read_in_its_encoding_however_short(text, encoding):
    assert decode(text.encode(encoding), "a.txt") == text


def test_line_ends_and_marks_are_normalised():
    assert decode(b"\xef\xbb\xbfa\r\nb\rc\n", "a.txt") == "a\nb\nc\n"
    assert decode(b"", "a.txt") == ""


def test_a_few_bad_bytes_do_not_change_the_encoding():
    assert decode(CHINESE.encode()[:-1], "a.txt").startswith(CHINESE[:-1])
    assert decode(CHINESE.encode("gbk") + b"\xff", "a.txt").startswith(CHINESE)
    assert decode("“It’s late,” said Zoë. ".encode() * 3 + b"It\x92s", "a.txt").endswith("Zoë. It’s")


@pytest.mark.parametrize(
    "data", [b"\0" * 100, *(random.Random(n).randbytes(n) for n in (200, 999, 4000, 50_000))], ids=len
)
def test_binary_is_refused(data):
    with pytest.raises(InputError, match=r"a\.txt.*UTF-8"):
        decode(data, "a.txt")


def test_a_gbk_file_is_read_right_and_left_unchanged(tmp_path):
    path = tmp_path / "book.txt"
    data = chapters("第一章 夜潮", "第二章 归舟", body="……").replace("\n", "\r\n").encode("gbk")
    path.write_bytes(data)
    manuscript = read_manuscript(path)
    assert headings(manuscript) == ["第一章 夜潮", "第二章 归舟"]
    assert manuscript.sections[0].body == CHINESE.replace("\n", "\n\n")
    assert "GBK" in manuscript.doubts[0]
    assert path.read_bytes() == data
