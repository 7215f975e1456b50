"""Small manuscripts in each format, built from nothing."""

import zipfile
from pathlib import Path

from novelmem.manuscript import Manuscript, parse_heading, read_manuscript

PARAGRAPH = (
    "The tide had gone out beyond the last of the marker posts, and Odile walked the wrack line with her "
    "lantern held low, looking for anything that the wreck had given up in the night."
)
PROSE = "\n\n".join([PARAGRAPH, "“Nothing yet,” she said.", PARAGRAPH])
CHINESE = (
    "潮水退到了最后一根标杆之外，阿梨提着灯沿着滩涂慢慢地走，想看看沉船夜里又吐出了什么东西。\n"
    "“还没有。”她说。"
)
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def book(*pieces: str) -> str:
    """The pieces as paragraphs. `...` stands for some English prose, and `……` for some Chinese."""
    return "\n\n".join({"...": PROSE, "……": CHINESE}.get(piece, piece) for piece in pieces) + "\n"


def chapters(*headings: str, body: str = "...") -> str:
    return book(*(piece for heading in headings for piece in (heading, body)))


def read(folder: Path, text: str, name: str = "book.txt", heading: str | None = None) -> Manuscript:
    (folder / name).write_bytes(text.encode())
    return read_manuscript(folder / name, heading)


def headings(manuscript: Manuscript) -> list[str]:
    return [section.heading for section in manuscript.sections]


def numbers(manuscript: Manuscript) -> list[int | None]:
    return [(parsed := parse_heading(heading)) and parsed.number for heading in headings(manuscript)]


def parts(manuscript: Manuscript) -> list[str]:
    return [section.part for section in manuscript.sections]


def archive(path: Path, members: dict[str, str]) -> Path:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return path


def run(text: str, look: str = "") -> str:
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content: str, style: str = "", settings: str = "") -> str:
    style = f'<w:pStyle w:val="{style}"/>' if style else ""
    return (
        f"<w:p><w:pPr>{style}{settings}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"
    )


def docx(path: Path, *paragraphs: str, **others: str) -> Path:
    members = {f"word/{name}.xml": f"<w:{name} {WORD}>{xml}</w:{name}>" for name, xml in others.items()}
    body = f"<w:document {WORD}><w:body>{''.join(paragraphs)}</w:body></w:document>"
    return archive(path, members | {"word/document.xml": body})


def epub(path: Path, pages: dict[str, str], contents: dict[str, str] | None = None, **others: str) -> Path:
    """`pages` is in spine order; `contents` maps a link to its title."""
    items = "".join(f'<item id="{n}" href="{n}" media-type="application/xhtml+xml"/>' for n in sorted(pages))
    points = "".join(
        f'<navPoint><navLabel><text>{title}</text></navLabel><content src="{link}"/></navPoint>'
        for link, title in (contents or {}).items()
    )
    spine = "".join(f'<itemref idref="{name}"/>' for name in pages)
    members = {
        "META-INF/container.xml": '<container><rootfiles><rootfile full-path="O/b.opf"/>'
        "</rootfiles></container>",
        "META-INF/encryption.xml": f"<encryption>{others.get('encryption', '')}</encryption>",
        "O/b.opf": f"<package><metadata><title>Wrack</title></metadata><manifest>{items}"
        '<item id="css" href="s.css" media-type="text/css"/>'
        f'<item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/></manifest>'
        f"<spine>{spine}</spine></package>",
        "O/toc.ncx": f"<ncx><navMap>{points}</navMap></ncx>",
        "O/s.css": others.get("css", ""),
    }
    page = '<html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body>{}</body></html>'
    return archive(path, members | {f"O/{name}": page.format(body) for name, body in pages.items()})


def pdf(path: Path, pages: list[list[tuple[int, int, int, str]]]) -> Path:
    """Each line is its x, y, type size and text."""
    from pypdf import PdfWriter
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    def dictionary(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    font = dictionary(Type=NameObject("/Font"), Subtype=NameObject("/Type1"), BaseFont=NameObject("/Courier"))
    writer = PdfWriter()
    for lines in pages:
        page = writer.add_blank_page(612, 792)
        page[NameObject("/Resources")] = dictionary(Font=dictionary(F=font))
        stream = DecodedStreamObject()
        stream.set_data(
            "".join(f"BT /F {s} Tf {x} {y} Td ({text}) Tj ET\n" for x, y, s, text in lines).encode()
        )
        page.replace_contents(stream)
    writer.write(path)
    return path
