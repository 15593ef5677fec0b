"""Checking one typed number or word. It is parsed, and never run."""

import re
from collections.abc import Collection, Sequence

from attrs import evolve, frozen

from decisiontree.common.text import folded
from decisiontree.homework.slips import Quantity


@frozen
class Verdict:
    """The share of the marks earned, and what to tell the student."""

    credit: float
    remark: str
    slip: str | None = None
    doubtful: bool = False  # the teacher should look at this one

    def __repr__(self) -> str:
        return self.remark


NUMBER = r"-?(?:\d{1,30}(?:\.\d+)?|\.\d+)(?:e-?\d\d?)?"
MINUS = str.maketrans("−–", "--")
RIGHT = Verdict(1, "Right.")
BLANK = Verdict(0, "No answer.")
UNREAD = Verdict(0, "This answer could not be read.", doubtful=True)
CARRIED = Verdict(1, "This follows from your earlier answer, so it loses nothing more.")


@frozen
class Typed:
    value: float
    give: float  # half a unit in its last place, if it was rounded to two decimals

    def near(self, value: float, slack: float) -> bool:
        return abs(self.value - value) <= max(slack, self.give + slack / 2)


def typed_numbers(text: str) -> list[Typed]:
    """The result of each line or clause; but a number that stands alone is the answer.

    >>> [typed_numbers(text)[0].value for text in ("0,246 bits", "I - E = .246 (3dp)", "1/4")]
    [0.246, 0.246, 0.25]
    """
    results, alone = [], []
    for clause in re.split(r"\n|;|, (?=\D)", text[:2000]):
        plain = folded(clause).replace(",", ".").replace("·", ".").translate(MINUS)
        last = re.split("[=≈~:<>≤]", re.sub(r"\([^()]*\)", " ", plain))[-1]
        if found := re.fullmatch(rf"\D*?({NUMBER})(?: ?([-/]) ?({NUMBER}))? ?(%?)\D*", last):
            first, sign, second = float(found[1]), found[2], float(found[3] or 0)
            value = first / second if sign == "/" and second else first - second
            coarse = not sign and re.fullmatch(r"-?\d*\.\d\d|\d+%", found[1] + found[4])
            results.append(Typed(value / 100 if found[4] else value, 0.005 if coarse else 0))
            alone += results[-1:] if re.fullmatch(NUMBER, plain) else []
    return list(dict.fromkeys(alone or results))


def typed_number(text: str) -> Typed | None:
    return next(reversed(typed_numbers(text)), None)


def mark_number(
    quantity: Quantity, text: str, carried: float | None = None, made: Collection[str] = ()
) -> Verdict:
    """`carried` is the value that her earlier answers lead to, and `made` has her earlier slips."""

    def verdict(typed: Typed) -> Verdict:
        if typed.near(quantity.value, quantity.slack):
            return RIGHT
        if carried is not None and typed.near(carried, quantity.slack):
            return CARRIED
        fitting = [slip for slip in quantity.slips if typed.near(slip[1], quantity.slack)]
        if fitting and typed.value % 1:  # a whole number is a guess, whatever it is close to
            why, _ = min(
                fitting, key=lambda slip: (slip[0] not in made, abs(slip[1] - typed.value))
            )
            return Verdict(0, why, why)
        return Verdict(0, "Not right, and not one of the usual slips. Check your counts.")

    verdicts = [verdict(typed) for typed in reversed(typed_numbers(text))]
    if not verdicts:
        return UNREAD if text.strip() else BLANK
    bullet_or_minus = text.translate(MINUS).startswith("- ")
    doubtful = len(verdicts) > 1 or bullet_or_minus
    return evolve(max(verdicts, key=lambda v: v.credit), doubtful=doubtful)


def word(
    text: str, options: Sequence[str], right: Sequence[str], carried: Sequence[str]
) -> Verdict:
    """One of some words, perhaps with a remark. One that names others too is for the teacher."""
    said, spelt = folded(text.partition("\n")[0]), {folded(option): option for option in options}
    any_option = "|".join(map(re.escape, sorted(spelt, key=len, reverse=True)))
    alone = [line for line in map(folded, text.splitlines()[1:]) if line in spelt]
    said = " or ".join([said, *alone])
    named = [spelt[found] for found in re.findall(f"(?<![a-z])(?:{any_option})(?![a-z])", said)]
    rest = re.sub(any_option, " ", said)
    if not named:
        return UNREAD if said else BLANK
    denied = re.search(r"\b(no|not|never)\b|n['’]t", rest)
    hedged = len(set(named)) > 1 and not set(named) <= set(right)
    if (denied or hedged) and not re.match(
        rf"({any_option})\W*(because|since|as(?! well))\b", said
    ):
        return UNREAD
    choice = named[0]
    return RIGHT if choice in right else CARRIED if choice in carried else Verdict(0, "Not right.")
