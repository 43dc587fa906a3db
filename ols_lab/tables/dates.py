"""A cell to a moment in time."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from ols_lab.tables.numbers import plain

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august", "september"),
    *("october", "november", "december"),
)
CENTURY = 1969
"""The earliest year that two digits stand for, unless the reading says otherwise."""
CLOCK = (
    r"(?:[T ,]+(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))?"
    r" ?(?P<half>[ap]m)? ?(?:Z|UTC|GMT|(?P<zone>[-+]\d\d):?(?P<zone_minute>\d\d)?)?)?"
)
YEAR, NAME = r"(?P<year>\d{4}|\d\d)", r"(?P<name>[a-z]{3,9})\.?"
FORMS = [
    re.compile(form + CLOCK, re.IGNORECASE | re.ASCII)
    for form in (
        r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        r"(?P<year>\d{4})年(?P<month>\d\d?)月(?:(?P<day>\d\d?)[日号])?",
        r"(?P<year>\d{4})[-/M](?P<month>\d\d?)",
        r"(?P<year>\d{4})[- ]?Q(?P<quarter>[1-4])",
        rf"(?P<first>\d\d?)(?P<mark>[-/.])(?P<next>\d\d?)(?P=mark){YEAR}",
        rf"(?P<day>\d\d?)[- ]?{NAME}[- ,]*{YEAR}",
        rf"{NAME} (?P<day>\d\d?),? {YEAR}",
        rf"{NAME}[- ](?P<year>\d{{4}})",
    )
]
WORDY_FORMS = [
    re.compile(form, re.IGNORECASE | re.ASCII)
    for form in (
        rf"{NAME}[- ]'?(?P<year>\d\d)",
        r"(?P<year>\d{4})年第?(?P<quarter>[1-4一二三四])季度?",
        r"Q(?P<quarter>[1-4])[- ](?P<year>\d{4})",
    )
]
"""Read only where a whole column has them."""
NUMERAL_FORMS = [
    re.compile(r"(?P<year>(?:19|20)\d\d)" + rest, re.ASCII)
    for rest in (r"(?P<month>\d\d)(?P<day>\d\d)?", r"\.(?P<month>\d\d?)", "")
]
"""These are numbers too, so they are dates only if the user says so."""
EVERY_FORM = FORMS + WORDY_FORMS + NUMERAL_FORMS
Forms = Sequence[re.Pattern[str]]


def match_date(cell: str, forms: Forms) -> re.Match[str] | None:
    text = plain(cell)
    matches = (form.fullmatch(text) for form in forms)
    return next(filter(None, matches), None) if len(text) < 50 else None


def read_date(
    cell: str, order: str, century: int = CENTURY, forms: Forms = FORMS
) -> datetime | None:
    """`order` is "dmy" or "mdy", for dates that end with the year. A month or a quarter counts
    from its first day, and a time with no zone is taken as UTC."""
    found = match_date(cell, forms)
    if not found:
        return None
    part = {key: value for key, value in found.groupdict().items() if value}
    day, month = int(part.get("day", 1)), int(part.get("month", 1))
    if "first" in part:
        day, month = int(part["first"]), int(part["next"])
        if order == "mdy" and part["mark"] != ".":
            day, month = month, day
    elif "quarter" in part:
        month = 3 * ("1234一二三四".index(part["quarter"]) % 4) + 1
    elif "name" in part:
        month = next((k for k, m in enumerate(MONTHS, 1) if m.startswith(part["name"].lower())), 0)
    year, hour = int(part["year"]), int(part.get("hour", 0))
    if len(part["year"]) == 2:
        year = century + (year - century) % 100
    if "half" in part:
        hour = hour % 12 + 12 * (part["half"].lower() == "pm")
    zone = part.get("zone", "+0")
    east = timedelta(hours=int(zone), minutes=int(zone[0] + part.get("zone_minute", "0")))
    seconds = timedelta(seconds=float(part.get("second", "0").replace(",", ".")))
    try:
        return (
            datetime(year, month, day, hour, int(part.get("minute", 0)), tzinfo=UTC)
            + seconds
            - east
        )
    except (ValueError, OverflowError):
        return None


def is_date(cell: str, forms: Forms = FORMS) -> bool:
    return bool(read_date(cell, "dmy", forms=forms) or read_date(cell, "mdy", forms=forms))


def write_date(moment: datetime, like: str, order: str) -> str:
    """A moment in the style of another cell, and so only as finely as that style goes."""
    found = match_date(like, EVERY_FORM)
    if not found or any(found.groupdict().get(key) for key in ("half", "zone")):
        return moment.isoformat(" ", "seconds").removesuffix("+00:00")
    if not found.groupdict().get("hour"):
        moment += timedelta(hours=12)
    swapped = order == "mdy" and found.groupdict().get("mark") != "."
    parts = {
        key: getattr(moment, key) for key in ("year", "month", "day", "hour", "minute", "second")
    }
    parts |= {"first": moment.day, "next": moment.month, "quarter": (moment.month + 2) // 3}
    parts |= {"first": moment.month, "next": moment.day} if swapped else {}
    text = found.string
    for key in sorted(found.groupdict(), key=found.start, reverse=True):
        if (old := found[key]) and key == "name":
            new = MONTHS[moment.month - 1].title()[: 3 if len(old) == 3 else None]
        elif old and key in parts:
            new = str(parts[key] % 100 if len(old) == 2 else parts[key]).zfill(min(len(old), 2))
        else:
            continue
        text = text[: found.start(key)] + new + text[found.end(key) :]
    return text
