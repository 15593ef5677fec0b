"""Numbers as people write them: 1234.5, 1,234.5, 1.234,5, 1 234,5, 12%, $5, (5)."""

import math
import re
import unicodedata
from collections.abc import Sequence

CURRENCY = "[$€£¥₽₹₩]|R\\$|руб\\.?|元"


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    in_threes = rf"[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+"
    in_lakhs = rf"[1-9]\d?(?:[{thousands}]\d\d)+[{thousands}]\d{{3}}"
    digits = rf"(?:{in_threes}|{in_lakhs}|\d+)(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(
        rf"(?P<sign>[-+]?)(?:(?:{CURRENCY}) ?(?P<inner>-?))?(?P<digits>{digits})"
        rf"(?P<power>[eE][-+]?\d{{1,4}})? ?(?:(?P<percent>%)|{CURRENCY})?"
    )


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
PLAIN = re.compile(r"[-+]?\d+(\.\d*)?")
PLAIN_LINES = re.compile(r"(?:-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?\n)++")


def number(word: str, decimal: str = ".") -> float | None:
    """The value of a word, given which mark is the decimal one. None if it is not a number.

    >>> number("1,234"), number("1,234", decimal=","), number("−12%"), number("1,5")
    (1234.0, 1.234, -0.12, None)
    """
    if (plain := PLAIN.fullmatch(word)) and (decimal == "." or not plain[1]):
        value = float(word)
    elif "²" in word or "³" in word:  # which would otherwise be taken for digits
        return None
    else:
        text = unicodedata.normalize("NFKC", word).replace("−", "-").replace("–", "-")
        if text.startswith("(") and text.endswith(")"):  # an accountant's minus
            text = "-" + text[1:-1]
        if not (parts := PATTERNS[decimal].fullmatch(text)):
            return None
        digits = re.sub(rf"[^\d{decimal}]", "", parts["digits"]).replace(",", ".")
        power = int((parts["power"] or "e0")[1:]) - 2 * bool(parts["percent"])
        value = float(f"{parts['inner'] or parts['sign']}{digits}e{power}")
    return value if math.isfinite(value) else None


def plain_numbers(words: Sequence[str | None]) -> list[float | None] | None:
    """The values of a whole column at once, if none of them leaves any room for doubt.

    At least one must show that the point is the decimal mark, as 1.5 does and 1.500 does not.
    """
    known = [word for word in words if word is not None]
    whole = "\n".join(known) + "\n"
    if whole.count("\n") != len(known) or not PLAIN_LINES.fullmatch(whole):
        return None
    if "." in whole and not re.search(r"\.(?:\d\d?|\d{4,})\n", whole):
        return None
    return [None if word is None else float(word) for word in words]


def is_number(word: str) -> bool:
    if len(word) < 300 and PLAIN.fullmatch(word):
        return True
    return number(word, ".") is not None or number(word, ",") is not None


def sign_of(word: str) -> str:
    """The percent or currency sign on a number, if any."""
    found = re.search(f"[%％]|{CURRENCY}", word)
    return found[0].replace("％", "%") if found else ""


def is_code(word: str) -> bool:
    """Digits that are not a quantity: they have a leading zero, or are too many to hold exactly."""
    return word.isdecimal() and len(word) > 1 and (word[0] == "0" or _inexact(word))


def _inexact(digits: str) -> bool:
    return len(digits) > 15 and f"{float(digits):.0f}" != digits
