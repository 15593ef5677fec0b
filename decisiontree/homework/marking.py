"""Marking the forms that were handed in."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from attrs import frozen

from decisiontree.common.errors import listed
from decisiontree.files.delimited import as_csv
from decisiontree.homework.exercises import Exercise
from decisiontree.homework.folder import put
from decisiontree.homework.grading import Marked, mark
from decisiontree.homework.returns import Returned, files_in, from_file, owner_of
from decisiontree.homework.roster import file_name
from decisiontree.homework.sheets import feedback
from decisiontree.show.words import visible

MARKS, FEEDBACK, FORMS = map(Path, ("teacher/marks.csv", "teacher/feedback", "teacher/forms"))
BYTE_ORDER_MARK = "\ufeff"  # so that Excel reads UTF-8


@frozen
class Result:
    exercise: Exercise
    marked: tuple[Marked, ...] = ()  # empty if there was no form to mark
    problem: str = ""  # why not, or what the teacher should look at
    form: str = ""

    @property
    def total(self) -> float | None:
        return round(sum(each.points for each in self.marked), 1) if self.marked else None


def mark_all(
    exercises: Sequence[Exercise], folder: Path, sources: Sequence[Path] = ()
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
    results = [
        result_of(e, handed_in[e.student], exercises, folder, bool(sources)) for e in exercises
    ]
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


def result_of(
    exercise: Exercise,
    forms: list[Returned],
    everyone: Sequence[Exercise],
    folder: Path,
    uploaded: bool,
) -> Result:
    """A form in the student's own folder comes first, so the teacher can settle any doubt there.

    Next comes what is handed in now, and last what an earlier marking kept.
    """
    name = file_name(exercise.student)
    own = from_file(folder / "students" / name / "answers.txt", "answers.txt")
    problem = "no form was handed in" if uploaded else f"answers.txt: {own.problem}"
    if own.form and (owner := owner_of(own.form, everyone)) not in (None, exercise):
        problem = f"answers.txt: it has another student's name on it ({owner and owner.student})"
    elif own.form and own.form.code not in ("", exercise.code):
        problem = f"answers.txt: {stray(own)}"
    elif own.form:
        others = [
            file.name for file in forms if file.form and file.form.answers != own.form.answers
        ]
        return marked(exercise, own, f"used answers.txt, and not {listed(others)}" * bool(others))

    if len({file.form.answers for file in forms if file.form}) > 1:
        names = listed(file.name for file in forms)
        return Result(exercise, problem=f"different forms were handed in: {names}")
    if forms:
        return marked(exercise, forms[0], f"handed in {len(forms)} times" * (len(forms) > 1))
    kept = from_file(folder / FORMS / f"{name}.txt", "")
    return marked(exercise, kept) if kept.form else Result(exercise, problem=problem)


def marked(exercise: Exercise, file: Returned, note: str = "") -> Result:
    assert file.form
    verdicts = tuple(mark(exercise, file.form.answers))
    doubts = [f"Q{number}" for number, each in enumerate(verdicts, 1) if each.verdict.doubtful]
    notes = note, f"look at {', '.join(doubts)} by hand" * bool(doubts)
    return Result(exercise, verdicts, "; ".join(filter(None, notes)), file.text)


def commonest_slips(results: Sequence[Result]) -> list[tuple[str, int]]:
    """Each slip, with the number of students who made it."""
    slips = (each.verdict.slip for result in results for each in result.marked)
    return Counter(filter(None, slips)).most_common()


def write_results(results: Sequence[Result], folder: Path) -> None:
    """The mark sheet, everyone's feedback, and a copy of each form that was marked."""
    columns = max((len(result.marked) for result in results), default=0)
    header = "student", "total", "out of", "problem", *(f"Q{n + 1}" for n in range(columns))
    rows = (
        (r.exercise.student, r.total, r.exercise.points, r.problem, *(m.points for m in r.marked))
        for r in results
    )
    padded = ((*row, *[None] * (len(header) - len(row))) for row in rows)
    put(folder / MARKS, BYTE_ORDER_MARK + as_csv([header, *padded]))
    for result in results:
        student, name = result.exercise.student, f"{file_name(result.exercise.student)}.txt"
        if result.marked:
            put(folder / FORMS / name, result.form)
            put(folder / FEEDBACK / name, feedback(result.exercise, result.marked))
        else:
            put(
                folder / FEEDBACK / name, visible(f"{student}: not marked. {result.problem}") + "\n"
            )
