"""Recognising a date. We never need its value, so 01/02/2024 is not ambiguous here."""

import re

from decisiontree.common.text import folded

DAY, MONTH = r"(?:0?[1-9]|[12]\d|3[01])", r"(?:0?[1-9]|1[0-2])"
YEAR, SHORT_YEAR = r"(?:1[6-9]|2[01])\d\d", r"'?\d\d"
NTH = rf"{DAY}(?:st|nd|rd|th|er|\.)?"
WORD = r"[^\W\d]{3,}\.?"  # a month or a weekday, in any language
ENGLISH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
)
GAP = r"(?:[-/., ]+(?:de |of )?)"
TIME = r"(?:(?:t|,? |,? at )\d\d?[:.h]?\d\d[-+:.,\d]* ?(?:[ap]\.?m\.?|z|utc|gmt)? ?[-+:\d]*)?"

FORMS = (
    rf"{YEAR}[-/.] ?{MONTH}[-/.] ?{DAY}\.?",
    rf"{DAY}[-/.] ?{DAY}[-/.] ?(?:{YEAR}|{SHORT_YEAR})\.?",
    rf"\d\d[-/.]{MONTH}[-/.][0-3]\d",
    r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])",
    rf"{YEAR}[-/](?:0[1-9]|1[0-2])|{MONTH}/{YEAR}",
    rf"(?:{NTH}{GAP}{WORD}|{WORD}{GAP}{NTH}){GAP}{YEAR}(?: ?(?:г|года|r)\.?)?",
    rf"{YEAR}{GAP}{WORD}{GAP}{NTH}|{DAY}-{WORD}-{SHORT_YEAR}",
    rf"(?:{NTH}{GAP}?{ENGLISH}|{ENGLISH}{GAP}{NTH})(?:{GAP}?(?:{YEAR}|{SHORT_YEAR}))?",
    rf"{ENGLISH}{GAP}(?:{YEAR}|{SHORT_YEAR})",
    rf"(?:\d{{2,4}} ?[年년] ?)?{MONTH} ?[月월] ?{DAY} ?[日号일]|{YEAR} ?年 ?{MONTH} ?月",
)
DATE = rf"(?:{WORD},? )?(?:{'|'.join(FORMS)}){TIME}"
HEADER = r"(?:.*[ _])?(?:date|datum|fecha|timestamp|дата)(?:[ _].*)?|.*日期"


def is_date(word: str) -> bool:
    """Whether a cell is a date, with or without a time of day.

    >>> [is_date(w) for w in ("2024-03-04", "4. März 2024", "3/4/24 9:30 PM", "10-20", "May")]
    [True, True, True, False, False]
    """
    return 4 <= len(word) <= 60 and bool(re.fullmatch(DATE, folded(word)))


def is_date_header(name: str) -> bool:
    """Spreadsheets and databases also save dates as plain numbers; only the header tells."""
    return bool(re.fullmatch(HEADER, folded(name)))
