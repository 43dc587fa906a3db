"""A cell to a number, as people and spreadsheets write them."""

import math
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

BLANK = frozenset(("", "na", "n/a", "nan", "null", "<na>", "#n/a", "nat", "缺失"))
"""Missing in any column. "None" or "-" may be a category, so they are only in MISSING."""
MISSING = BLANK | {
    *("none", "nil", "missing", "n.a.", "n.a", "na_real_", "np.nan", "\\n", "(null)", "(blank)"),
    *(".", "..", "-", "--", "---", "?", "/", "*", "无", "空", "暂无", "缺", "缺失值"),
    *("#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!"),
}
SIGNS = str.maketrans({**dict.fromkeys("−–—‐‑‒﹣", "-"), "’": "'", "。": "."})
CURRENCY = r"(?:(?:US|HK|NT|R|A|C)?[$€£¥₹₩₽]|USD|EUR|GBP|CNY|RMB|CHF|元)"
DRESSED = re.compile(
    rf"""'?(?P<open>\()?(?P<sign>[-+])?\ ?(?:{CURRENCY}\ ?)?(?P<late>[-+])?
    (?P<digits>\d[\d.,'\ ]*?|[.,]\d+)
    (?:(?:[eEdD]|\ ?[×x*]\ ?10\^)(?P<power>[-+]?\d{{1,4}}))?
    \ ?(?:(?P<part>[%‰])|{CURRENCY})?(?P<trailing>-)?(?(open)\))""",
    re.VERBOSE | re.ASCII,
)
GROUPED = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}([{other}' ])(?:\d{{2,3}}\2)*\d{{3}})(?:[{mark}](\d*))?", re.ASCII
    )
    for mark, other in (".,", ",.")
}
SUPERSCRIPT_POWER = re.compile("(?<=10)(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])")
FOOTNOTE_SIGN = re.compile(r"(?<!\^)(?<![⁻⁰¹²³⁴⁵⁶⁷⁸⁹])[⁰¹²³⁴⁵⁶⁷⁸⁹₀-₉①-⑳]")
MAGNITUDES = {"k": 3, "K": 3, "M": 6, "B": 9, "千": 3, "万": 4, "亿": 8}
LONGEST = 400


def plain(cell: str) -> str:
    """Full-width forms, odd spaces and dashes as their ASCII twins."""
    if cell.isascii():
        return cell
    cell = SUPERSCRIPT_POWER.sub("^", cell)
    # Normalising would run 5² together into 52.
    return (
        cell if FOOTNOTE_SIGN.search(cell) else unicodedata.normalize("NFKC", cell).translate(SIGNS)
    )


def is_missing(cell: str) -> bool:
    return plain(cell).lower() in MISSING


def read_number(cell: str, decimal: str) -> float | None:
    """The finite number in a cell whose decimal mark is `decimal`, or None."""
    dressed = len(cell) <= LONGEST and DRESSED.fullmatch(plain(cell))
    body = dressed and GROUPED[decimal].fullmatch(dressed["digits"])
    if not dressed or not body:
        return None
    signs = [sign for sign in dressed.group("open", "sign", "late", "trailing") if sign]
    whole = body[1].replace(body[2], "") if body[2] else body[1]
    # Shifting the exponent gives 1.2% as exactly the float 0.012, which dividing would not.
    power = int(dressed["power"] or 0) - {"%": 2, "‰": 3}.get(dressed["part"], 0)
    value = float(f"{whole or 0}.{body[3] or 0}e{power}")
    if len(signs) > 1 or not math.isfinite(value):
        return None
    return -value if signs and signs[0] != "+" else value


def is_number(cell: str) -> bool:
    return read_number(cell, ".") is not None or read_number(cell, ",") is not None


def decimal_clues(cells: Iterable[str]) -> tuple[str, str]:
    """The decimal mark that most of these cells require, and a cell that could have either.
    Each is empty if there is none."""
    votes, open_cell = 0, ""
    for cell in cells:
        if "." in (text := plain(cell)) or "," in text:
            point, comma = read_number(cell, "."), read_number(cell, ",")
            votes += (point is not None) - (comma is not None)
            if point is not None and comma is not None:
                open_cell = open_cell or cell
            if abs(votes) > 20:
                break
    return "." if votes > 0 else "," if votes < 0 else "", open_cell


def read_compound(cell: str, decimal: str) -> float | None:
    """A fraction such as 3/2, a time such as 8:30 (which is 8.5), or a number such as 1.2M."""
    text = plain(cell)
    if found := re.fullmatch(r"([-+]?\d{1,9})/([1-9]\d{0,8})", text):
        return int(found[1]) / int(found[2])
    if found := re.fullmatch(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d))?", text):
        return int(found[1]) + int(found[2]) / 60 + int(found[3] or 0) / 3600
    if text[-1:] in MAGNITUDES and (value := read_number(text[:-1].rstrip(), decimal)) is not None:
        value = float(Decimal(repr(value)).scaleb(MAGNITUDES[text[-1]]))
        return value if math.isfinite(value) else None
    return None


def write_number(value: float, like: str, decimal: str) -> str:
    """A number in the style of another cell: with its currency, its per cent sign or its unit."""
    dress = re.fullmatch(rf"[-+(]?({CURRENCY} ?)?.*\d\.?( ?[^\d)-]*)[)-]?", plain(like))
    before, after = dress.groups("") if dress else ("", "")
    digits = Decimal(repr(abs(value))).scaleb({"%": 2, "‰": 3}.get(after.strip(), 0)).normalize()
    text = f"{digits:f}" if -7 < digits.adjusted() < 16 else f"{digits:e}"
    return "-" * (value < 0) + before + text.replace(".", decimal) + after
