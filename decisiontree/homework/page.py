"""One page for the whole class: to answer on a screen, or to print for an exam."""

import hashlib
from collections.abc import Sequence

from decisiontree.homework.exercises import Exercise
from decisiontree.homework.question import Question
from decisiontree.homework.roster import as_typed
from decisiontree.homework.sheets import posed, setting, sheet
from decisiontree.show.web import block_html, escaped, page, to_html


def homework_page(exercises: Sequence[Exercise]) -> str:
    """Each sheet is filed under the hashes of its student's IDs. There is no name or answer."""
    salt = hashed(exercises[0].code, "salt")
    sheets = sorted(template(exercise, salt) for exercise in exercises)  # not in the list's order
    wanted = (
        "student number or e-mail address"
        if any(e.ids for e in exercises)
        else "name, as it is on the class list"
    )
    body = f"""<h1>Decision trees: homework</h1>
<form id="who" data-salt="{salt}">
<label>Your {wanted}: <input id="id" required autocomplete="off"></label>
<button>Open my sheet</button></form>
<p id="message" role="status"></p>
<form id="answers" hidden><div id="sheet"></div>
<p><button>Save my answers</button>
This saves a text file. Upload that file to hand in your work.</p></form>
{"".join(sheets)}"""
    return page("Decision trees: homework", body, "page.css", "homework.js")


def hashed(text: str, salt: str) -> str:
    return hashlib.sha256(f"{salt} {text}".encode()).hexdigest()[:16]


def template(exercise: Exercise, salt: str) -> str:
    keys = sorted(hashed(as_typed(id_), salt) for id_ in exercise.ids or [exercise.student])
    filed = f'data-keys="{" ".join(keys)}" data-code="{exercise.code}"'
    return f"<template {filed}>{questions_html(exercise)}</template>\n"


def questions_html(exercise: Exercise) -> str:
    parts = list(map(block_html, setting(exercise)))
    for number, (given, words) in enumerate(posed(exercise), 1):
        parts += map(block_html, given)
        asked = f"<span>{number}. {escaped(words)}</span>"
        parts.append(
            f'<label class="question">{asked}{answer_field(exercise.questions[number - 1])}</label>'
        )
    return "".join(parts)


def answer_field(question: Question) -> str:
    if question.kind == "choice":
        options = (f"<option>{escaped(option)}</option>" for option in ("", *question.options))
        return f"<select>{''.join(options)}</select>"
    if question.kind == "tree":
        return '<textarea rows="8" spellcheck="false" autocapitalize="off"></textarea>'
    return '<input autocomplete="off">'


def exam_page(exercises: Sequence[Exercise]) -> str:
    """Everyone's sheet. Each begins on a new piece of paper."""
    sheets = (f"<article>{to_html(tuple(sheet(e, exam=True)))}</article>" for e in exercises)
    return page("Decision trees: exam", "\n".join(sheets))
