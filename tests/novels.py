"""Two very short novels, and ways to edit and inspect a book as an author would."""

import json
import shutil
from pathlib import Path

from novelmem import Book
from novelmem.records import as_json

SAMPLES = Path(__file__).parents[1] / "sample_novels"

ENGLISH = [
    """Mara Voss came down to the harbour at dawn. Mara had green eyes. Mara lived in Saltmarsh.

"The tide is wrong, and I do not like the look of the water," said Mara.

Tobin Hale laughed at her from the jetty. "You never liked the look of anything you had not mended," said Tobin.""",
    """Mara bought a sword from the smith. It was plain and heavy, and she slept with it under the bed.

"You will cut your own foot off before the month is out," said Tobin.

Mara said nothing. The gulls quarrelled over the fish market until the light went.""",
    """Edith Crane kept the lighthouse. Edith was Tobin's sister.

"I swear I will find who rang the drowned bell, if it takes all winter," said Edith.

Mara climbed the stair with the oil. The lamp turned above them all night.""",
    """Mara bought a horse at the fair. Mara moved to Thornby.

"It is a long way from the sea, and you will hate it," said Edith.

The road ran between wet beet fields, and the rain never stopped.""",
    """The storm took the ferry on a Tuesday. Tobin Hale died that night.

Edith wept on the jetty. "He knew those waters better than any man living," said Edith.

They buried him under the thorn tree behind the chapel.""",
    """Orsolya Brandt arrived with the spring carts. "I have come about the bell," said Orsolya.

Mara looked at Orsolya for a long time. "Then you had better come in out of the wind," said Mara.

The kettle began to sing on the hob.""",
]

CHINESE = [
    """林晚走到渡口，天还没有亮。林晚的眼睛是灰色的。林晚住在青州。

“今天的水不对，我们还是不要过河了。”林晚说道。

周衡在船头笑道：“你这个人，从来就没有觉得哪一天的水是对的。”""",
    """林晚买了一把剑。那把剑又旧又沉，她夜里把它压在枕头底下。

周衡问道：“你一个撑船的，要这样的东西做什么？”

林晚没有回答。河上的雾一直到中午才散。""",
    """苏青禾守着河边的灯塔。苏青禾是周衡的妹妹。

苏青禾说道：“我一定要查出是谁敲响了水底的钟。”

林晚提着灯油上了楼。灯亮了一整夜。""",
    """林晚买了一匹马。林晚搬到了云州。

苏青禾叹道：“那里离河太远，你住不惯的。”

一路上都是湿漉漉的麦田，雨没有停过。""",
    """那一夜起了大风，渡船翻了。周衡死了。

苏青禾哭道：“这条河上，没有人比他更熟水性。”

众人把他葬在庙后的槐树下。""",
    """开春的时候，欧阳澈随着车队来了。欧阳澈说道：“我是为那口钟来的。”

林晚看了欧阳澈很久。林晚说道：“那就进来避避风吧。”

炉上的水开了。""",
]


def manuscript(chapters, heading="Chapter {}"):
    return (
        "\n\n".join(f"{heading.format(number)}\n\n{text}" for number, text in enumerate(chapters, 1)) + "\n"
    )


def saved(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def imported(home, text, **options):
    return Book.import_manuscript(saved(home / "Saltmarsh.txt", text), home / "book", **options)


def file_of(book, address):
    return book.path / next(chapter.path for chapter in book.chapters() if chapter.address == str(address))


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def add(path, text):
    with path.open("a", encoding="utf-8") as file:
        file.write(f"\n{text}\n")


def records(book, as_of=None):
    """All that the memory can show of the story."""
    cast = book.cast(as_of=as_of)
    return as_json(
        {
            "sheets": [book.sheet(member.name, as_of=as_of) for member in cast],
            "timeline": book.timeline(as_of=as_of),
            "threads": book.threads(as_of=as_of),
            "summary": book.summary(as_of=as_of),
            "topics": book.summary(topics=True, as_of=as_of),
            "graph": json.loads(book.graph(as_of=as_of)),
            "hits": book.search("the sword, the bell, 剑和钟", k=50, as_of=as_of),
            "facts": book.search(
                "who is who", k=50, as_of=as_of, stores=["semantic", "episodic", "procedural"]
            ),
        }
    )


def everything(book, as_of=None):
    context = book.context(None if as_of is None else as_of + 1, "What happens next?")
    return json.dumps([records(book, as_of), as_json(context)], ensure_ascii=False)


def rebuilt(book):
    shutil.rmtree(book.path / ".novelmem")
    return Book(book.path)


def files_in(folder):
    """What the author keeps: everything but the index."""
    paths = (path for path in folder.rglob("*") if path.is_file() and ".novelmem" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
