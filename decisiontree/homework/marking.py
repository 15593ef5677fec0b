"""Marking the forms that were handed in."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from attrs import frozen

from decisiontree.common.errors import listed
from decisiontree.homework.corrections import Corrections, corrected
from decisiontree.homework.exercises import Exercise
from decisiontree.homework.folder import put
from decisiontree.homework.grading import Marked, mark
from decisiontree.homework.returns import Returned, files_in, from_file, owner_of
from decisiontree.homework.roster import file_name
from decisiontree.homework.sheets import feedback
from decisiontree.show.words import visible

FEEDBACK, FORMS = Path("teacher/feedback"), Path("teacher/forms")


@frozen
class Result:
    exercise: Exercise
    marked: tuple[Marked, ...] = ()  # empty if there was no form to mark
    problem: str = ""  # why not, or what the teacher should look at
    forms: tuple[Returned, ...] = ()  # that have just been handed in, and must be kept

    @property
    def total(self) -> float | None:
        return round(sum(each.points for each in self.marked), 1) if self.marked else None


def mark_all(
    exercises: Sequence[Exercise],
    folder: Path,
    sources: Sequence[Path] = (),
    corrections: Corrections | None = None,
) -> tuple[list[Result], list[str]]:
    """Everyone's result, and a line about each file that was not used."""
    own_places = {f"{file_name(e.student)}/answers.txt" for e in exercises}
    in_folder = files_in(folder / "students") if (folder / "students").is_dir() else ()
    files = [f for f in in_folder if f.name not in own_places and not is_ours(f.name)]
    files += [file for source in sources for file in files_in(source)]

    handed_in, unused = defaultdict[str, list[Returned]](list), []
    for file in files:
        if file.form and (owner := owner_of(file.form, exercises)):
            handed_in[owner.student].append(file)
        else:
            unused.append(f"{file.name}: {file.problem or stray(file)}")
    results = []
    for exercise in exercises:
        new = handed_in[exercise.student]
        chosen, note = form_to_mark(exercise, new, exercises, folder, bool(sources))
        answers = list(mark(exercise, chosen.form.answers)) if chosen and chosen.form else []
        marked = tuple(corrected(exercise.student, answers, corrections or {}))
        doubts = [f"Q{number}" for number, each in enumerate(marked, 1) if each.verdict.doubtful]
        notes = note, f"look at {', '.join(doubts)} by hand" * bool(doubts)
        results.append(Result(exercise, marked, "; ".join(filter(None, notes)), tuple(new)))
    return results, unused


def is_ours(name: str) -> bool:
    return Path(name).name == "table.csv" or Path(name).stem == "sheet"


def stray(file: Returned) -> str:
    assert file.form
    if file.form.code:
        return "it is a form for some other homework"
    return (
        f"{file.form.student!r} is not on the class list"
        if file.form.student
        else "it has no name on it"
    )


def form_to_mark(
    exercise: Exercise,
    new: list[Returned],
    everyone: Sequence[Exercise],
    folder: Path,
    uploaded: bool,
) -> tuple[Returned | None, str]:
    """The form, and what to tell the teacher about it.

    A form in the student's own folder comes first, so the teacher can settle any doubt there.
    Next comes what is handed in now, and last what an earlier marking kept.
    """
    name = file_name(exercise.student)
    kept = [
        from_file(path, f"{FORMS.name}/{name}/{path.name}") for path in kept_forms(exercise, folder)
    ]
    own, forms = from_file(folder / "students" / name / "answers.txt", "answers.txt"), new or kept
    problem = "no form was handed in" if uploaded else f"answers.txt: {own.problem}"
    if own.form and (owner := owner_of(own.form, everyone)) and owner is not exercise:
        problem = f"answers.txt: it has another student's name on it ({owner.student})"
    elif own.form and own.form.code not in ("", exercise.code):
        problem = f"answers.txt: {stray(own)}"
    elif own.form:
        others = [file.name for file in forms if differ([own, file])]
        return own, f"used answers.txt, and not {listed(others)}" * bool(others)

    if not forms:
        return None, problem
    if differ(forms):
        return None, f"different forms were handed in: {listed(file.name for file in forms)}"
    if differ([*kept, *forms]):
        return forms[0], "this form replaces a different one that was handed in earlier"
    return forms[0], f"handed in {len(new)} times" * (len(new) > 1)


def differ(files: Sequence[Returned]) -> bool:
    return len({file.form.answers for file in files if file.form}) > 1


def kept_forms(exercise: Exercise, folder: Path) -> list[Path]:
    return sorted((folder / FORMS / file_name(exercise.student)).glob("*.txt"))


def commonest_slips(results: Sequence[Result]) -> list[tuple[str, int]]:
    """Each slip, with the number of students who made it."""
    slips = (each.verdict.slip for result in results for each in result.marked)
    return Counter(filter(None, slips)).most_common()


def mark_sheet(results: Sequence[Result]) -> list[list[Any]]:
    columns = max((len(result.marked) for result in results), default=0)
    header = ["student", "total", "out of", "problem", *(f"Q{n + 1}" for n in range(columns))]
    rows = (
        [r.exercise.student, r.total, r.exercise.points, r.problem, *(m.points for m in r.marked)]
        for r in results
    )
    return [header, *(row + [None] * (len(header) - len(row)) for row in rows)]


def keep(results: Sequence[Result], folder: Path) -> None:
    """Write everyone's feedback, and keep the new forms in place of the student's older ones."""
    for result in results:
        student, name = result.exercise.student, file_name(result.exercise.student)
        for old in kept_forms(result.exercise, folder) if result.forms else ():
            old.unlink()
        for number, file in enumerate(result.forms, 1):
            put(folder / FORMS / name / f"{number}.txt", file.text)
        text = visible(f"{student}: not marked. {result.problem}") + "\n"
        put(
            folder / FEEDBACK / f"{name}.txt",
            feedback(result.exercise, result.marked) if result.marked else text,
        )
