"""One word typed in several ways is one value. Codes that differ only in case may not be."""

import re

from toolz import groupby

from decisiontree.common.errors import listed
from decisiontree.common.text import folded
from decisiontree.files.sheet import Column

SHORT_WORDS = {"no", "ok", "on", "up", "go", "ja", "si", "sí", "ne", "да", "ні", "hi", "lo"}
INITIALS = ({"y", "n"}, {"t", "f"}, {"m", "f"})


def merge_spellings(column: Column) -> tuple[Column, list[str]]:
    """The column with each word in its commonest spelling, and a notice of any change."""
    uses = column.uses()
    spellings = groupby(folded, uses)
    varied = {key: group for key, group in spellings.items() if len(group) > 1}
    if not varied:
        return column, []
    only_initials = any(set(spellings) <= initials for initials in INITIALS)
    if not only_initials and all(_may_be_codes(key, group) for key, group in varied.items()):
        group = next(iter(varied.values()))
        raise column.fault(
            group[1],
            f"differs from {group[0]!r} only in letter case. If these are different values, use "
            "--match-case; if they are one value, spell it one way",
        )
    usual = {word: max(group, key=uses.__getitem__) for group in varied.values() for word in group}
    changes = listed(f"{word!r} as {usual[word]!r}" for word in usual if word != usual[word])
    notice = f"In {column.name!r}, read {changes}; --match-case keeps them apart."
    return column.reworded([usual.get(word, word) for word in column.words]), [notice]


def _may_be_codes(key: str, spellings: list[str]) -> bool:
    """Very short (A, a), doubled like a genotype (AaBb), or capitalised in several odd ways."""
    if len({tuple(map(str.isupper, "".join(w.split()))) for w in spellings}) == 1:
        return False  # they differ in something other than case
    odd = [w for w in spellings if w not in (w.lower(), w.upper(), w.title(), w.capitalize())]
    short = len(key) <= 2 and key not in SHORT_WORDS
    return short or bool(re.fullmatch(r"(?:(.)\1)+", key)) or len(odd) > 1
