"""A docstring's formula, which is written in plain text, as LaTeX."""

import re

SUM = r"sum (?:over the branches )?of"
TOKEN = re.compile(rf"{SUM}|log2|known cases|\d*[A-Za-z]+'?(?:_[a-z])?|\d+(?:\.\d+)?|\S")


def formula(text):
    r"""The formula, and any words that follow it.

    >>> formula("p'_i = p (p_i + n_i)/(p + n), and so on")
    ("p'_i = p \\frac{p_i + n_i}{p + n}", 'and so on')
    """
    maths, *words = re.split(r", (?=where |and )", text.strip(), maxsplit=1)
    maths = re.sub(r"(?<=[A-Za-z0-9])\(", "{", maths)  # the bracket of a function's argument
    return " ".join(terms(iter(TOKEN.findall(maths)))), "".join(words)


def terms(tokens):
    """The terms up to a closing bracket."""
    found = []
    for token in tokens:
        if token == ")":
            break
        if token == "{":
            name, inside = found.pop(), " ".join(terms(tokens))
            found.append(rf"\sqrt{{{inside}}}" if "sqrt" in name else f"{name}({inside})")
        elif token == "(":
            found.append(rf"\left({' '.join(terms(tokens))}\right)")
        elif token == "^":
            found.append(f"{found.pop()}^{next(tokens)}")
        else:
            found.append(atom(token))
    while "/" in found:
        at = found.index("/")
        end = at + 2 + (found[at + 1] == r"\sum")
        found[at - 1 : end] = [
            rf"\frac{{{bare(found[at - 1])}}}{{{bare(' '.join(found[at + 1 : end]))}}}"
        ]
    return found


def atom(token):
    if re.fullmatch(SUM, token):
        return r"\sum"
    if token == "log2":
        return r"\log_2"
    return rf"\text{{{token}}}" if re.fullmatch("[A-Za-z ]{2,}", token) else token


def bare(term):
    """A fraction's line does the work of the brackets around its parts."""
    return found[1] if (found := re.fullmatch(r"\\left\((.*)\\right\)", term)) else term
