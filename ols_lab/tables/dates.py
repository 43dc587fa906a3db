"""A cell to a moment in time."""

import re
from datetime import UTC, datetime, timedelta

from ols_lab.tables.numbers import plain

MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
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


def read_date(cell: str, order: str) -> datetime | None:
    """`order` is "dmy" or "mdy", for dates that end with the year. A month or a quarter counts
    from its first day, and a time with no zone is taken as UTC."""
    text = plain(cell)
    found = len(text) < 50 and next(filter(None, (form.fullmatch(text) for form in FORMS)), None)
    if not found:
        return None
    part = {key: value for key, value in found.groupdict().items() if value}
    day, month = int(part.get("day", 1)), int(part.get("month", 1))
    if "first" in part:
        day, month = int(part["first"]), int(part["next"])
        if order == "mdy" and part["mark"] != ".":
            day, month = month, day
    elif "quarter" in part:
        month = 3 * int(part["quarter"]) - 2
    elif "name" in part:
        month = next((k for k, m in enumerate(MONTHS, 1) if m.startswith(part["name"].lower())), 0)
    year, hour = int(part["year"]), int(part.get("hour", 0))
    if len(part["year"]) == 2:
        year += 2000 if year < 69 else 1900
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


def is_date(cell: str) -> bool:
    return bool(read_date(cell, "dmy") or read_date(cell, "mdy"))
