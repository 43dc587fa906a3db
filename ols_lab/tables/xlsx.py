"""The sheets of an xlsx file, read by calamine once they are known to fit in memory.

Calamine is fast, but it holds a sheet as one full rectangle, with a copy of a shared string in each
cell. So a sheet is measured first, and calamine is given a copy of the file with that sheet alone.
"""

import io
import re
import zipfile
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any
from xml.etree import ElementTree

from ols_lab import limits
from ols_lab.problems import Problem, TooLarge
from ols_lab.tables import size
from ols_lab.tables.blocks import column_count, letters

Sheets = dict[str, Callable[[], Iterable[Sequence[Any]]]]
MOST_UNPACKED = 64 * 1024 * 1024
MOST_TAGS = {"styles": 200_000, "sharedStrings": 2_200_000, "worksheets": 4_000_000}
"""By the kind of part; any other may have as many as the styles."""
BOOK, LINKS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
STYLES, STRINGS = "xl/styles.xml", "xl/sharedStrings.xml"
EAST_ASIAN_DATE = re.compile(rb'(<(?:\w+:)?xf [^<>]*?numFmtId=")(?:2[7-9]|3[0146]|5[0-8])"')
"""The built-in date formats of Chinese, Japanese and Korean Excel, which calamine does not know."""
TAG = re.compile(rb"<((?:[^\s<>:/]+:)?(c|row))(?=[\s/>])([^<>]*)>")
PLACE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{0,3})(\d{0,7})["']""")
USUAL_CELL = re.compile(rb'<c r="([A-Z]{1,3})\d{1,7}"(?: (?:[st]|[cv]m)="\w+")* ?/?>')


def xlsx_sheets(raw: bytes) -> Sheets:
    """By name, the visible ones first."""
    archive = zipfile.ZipFile(io.BytesIO(raw))
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
        raise TooLarge("workbook_unpacked", limit=MOST_UNPACKED >> 20)
    parts = {
        part.filename.lower(): archive.open(part).read(part.file_size)
        for part in archive.infolist()
    }
    for name, part in parts.items():
        xml = part.replace(b"\0", b"")  # UTF-16 must hide nothing.
        if xml[:99].lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n").startswith(b"<"):
            if b"<!ENTITY" in xml:
                raise Problem("bad_workbook")
            kind = next((kind for kind in MOST_TAGS if kind.lower() in name), "styles")
            size.check_cells(xml.count(b"<"), MOST_TAGS[kind])
    wanted = (BOOK, LINKS, STYLES, STRINGS, "_rels/.rels")
    shared = {name: parts[name.lower()] for name in wanted if name.lower() in parts}
    if STYLES in shared:
        shared[STYLES] = EAST_ASIAN_DATE.sub(rb'\g<1>14"', shared[STYLES])
    targets = {
        link.get("Id"): link.attrib["Target"] for link in ElementTree.fromstring(shared[LINKS])
    }
    listed = ElementTree.fromstring(shared[BOOK]).iterfind(".//{*}sheet")
    sheets: Sheets = {}
    for sheet in sorted(listed, key=lambda sheet: sheet.get("state", "visible") != "visible"):
        target = targets[next(value for key, value in sheet.items() if key.endswith("}id"))]
        path, name = "xl/" + target.lstrip("/").removeprefix("xl/"), sheet.attrib["name"]
        if b"sheetData" in (xml := parts.get(path.lower(), b"")):
            sheets[name] = partial(_rows, shared, path, xml, name)
    return sheets


def _rows(shared: dict[str, bytes], path: str, xml: bytes, name: str) -> Iterable[Sequence[Any]]:
    from python_calamine import CalamineWorkbook

    _check_size(xml)
    _check_strings(xml, shared.get(STRINGS, b""))
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as archive:
        for part, content in (
            shared | {path: xml if _is_compact(xml) else _closed_up(xml)}
        ).items():
            # Calamine reserves memory by the sizes that a file states, which may be false.
            head = re.sub(
                rb"(<[\w:]*dimension\s[^<>]*>|\suniqueCount\s*=\s*.\d+.)", b"", content[:9999]
            )
            with archive.open(part, "w") as file:
                file.writelines([head, memoryview(content)[9999:]])
    copy.seek(0)
    book = CalamineWorkbook.from_filelike(copy)
    return book.get_sheet_by_name(name, load_merged_cells=False).to_python()


def _check_size(xml: bytes) -> None:
    """Counting tags refuses a sheet past the limits sooner than parsing it would."""
    values = xml.count(b"</v>") + xml.count(b"</is>")
    lines = xml.count(b"</row>")
    # One row of names may stand above a table that is just within the limits.
    if lines > limits.ROWS + 1 or values > limits.CELLS + limits.COLUMNS:
        numbers = [row.count(b"</v>") - row.count(b't="s') for row in xml.split(b"</row>")]
        # Titles and headers are not part of the table, but rows of several numbers are.
        rows = max(sum(n > 1 for n in numbers) - 1, min(lines, values) - size.SURROUNDING_LINES)
        size.check_table(rows, 0)
        size.check_table(0, max(numbers))
        size.check_cells(max(sum(numbers) - limits.COLUMNS, values - 10 * limits.COLUMNS))


def _check_strings(xml: bytes, strings: bytes) -> None:
    """One stored string may stand in any number of cells, and it counts each time."""
    lengths = [len(item) for item in re.split(rb"</(?:[^\s<>:]+:)?si\s*>", strings)]
    uses = xml.count(b'"s"') + xml.count(b"'s'")
    if uses * max(lengths) > 4 * limits.BYTES:
        known = re.findall(rb't="s"[^<>]{0,40}><v>(\d{1,7})</v></c>', xml)
        total = sum(lengths[int(k)] for k in known) + (uses - len(known)) * max(lengths)
        if total > 4 * limits.BYTES:
            raise TooLarge("too_many_bytes", limit=limits.BYTES >> 20)


def _is_compact(xml: bytes) -> bool:
    """Whether every cell states its place in the usual way, within a small enough rectangle."""
    columns = USUAL_CELL.findall(xml)
    if (
        len(columns) != xml.count(b"<c ")
        or re.search(rb"<c[\t\r\n/>]", xml)
        or re.search(rb":c[\s/>]", xml)
    ):
        return False
    width = max((column_count(name.decode()) for name in set(columns)), default=0)
    height = max(map(int, set(re.findall(rb'<c r="[A-Z]+(\d+)', xml))), default=0)
    return width * height <= size.MOST_FIELDS


def _closed_up(xml: bytes) -> bytes:
    """The sheet with each run of empty rows or columns shortened to one."""
    places: list[tuple[int, int]] = []
    row = column = 0
    for tag in TAG.finditer(xml):
        name, number = stated.groups() if (stated := PLACE.search(tag[3])) else (b"", b"")
        if tag[2] == b"row":
            row, column = int(number or row + 1), 0
        else:
            column = column_count(name.decode().upper()) or column + 1
            places += [(int(number or row), column)] * (not tag[3].endswith(b"/"))
    rows, columns = (_ranks({place[axis] for place in places}) for axis in (0, 1))
    size.check_cells(len(rows) * len(columns), size.MOST_FIELDS)
    upcoming = iter(places)

    def moved(tag: re.Match[bytes]) -> bytes:
        if tag[3].endswith(b"/"):
            return b""
        if tag[2] == b"row":
            return b"<%s>" % tag[1]
        i, j = next(upcoming)
        kept = b"".join(re.findall(rb"""\s[st]\s*=\s*["']\w+["']""", tag[3]))
        return b'<%s r="%s%d"%s>' % (tag[1], letters(columns[j]).encode(), rows[i] + 1, kept)

    return TAG.sub(moved, xml)


def _ranks(used: set[int]) -> dict[int, int]:
    """A new number for each line in use, and for the empty one after it."""
    return {line: k for k, line in enumerate(sorted(used | {line + 1 for line in used}))}
