"""From a platform's class list to marks that can be uploaded."""

import csv
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from decisiontree.homework.forms import blank_form
from decisiontree.homework.key import read_key
from tests.support import AWKWARD, program

WORKSHEET = (
    '\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade",'
    '"Last modified (grade)","Feedback comments"\n'
)
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Trees (501),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Lee, Ann",11,00700,alee,A,,90
"Lee, Ann",12,00701,alee2,B,3.00,80
"Student, Test",13,,f00d,A,,
"""
PARTICIPANTS = (
    '"First name","Last name","ID number","Email address",Groups\nAnn,Lee,,A@example.org,\n'
)


def worksheet(students):
    rows = (
        f'"Participant {n}","Ann Lee {n // 2}",s{n}@example.org,Submitted,,100.00,-,\n'
        for n in range(students)
    )
    Path("list.csv").write_text(WORKSHEET + "".join(rows), "utf-8")


def filled(homework, **wrong):
    answers = (f"Answer: {wrong.get(q.key, q.right[0])}" for q in homework.questions)
    return re.sub("Answer: ", lambda _: next(answers), blank_form(homework))


def archive(files, name="submissions.zip"):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as file:
        for path, content in files.items():
            file.writestr(path, content)
    return name


def uploaded():
    return list(csv.reader(Path("hw/teacher/upload.csv").read_text("utf-8-sig").splitlines()))


def test_120_students_go_from_a_class_list_to_marks_in_two_commands(run):
    worksheet(120)
    run("exercise", "--students", "list.csv", "--format", "txt", "-o", "hw")
    everyone = read_key(Path("hw")).exercises
    forms = {
        f"Ann_{n}_assignsubmission_file/answers (1).txt": filled(e) for n, e in enumerate(everyone)
    }
    forms["Ann_0_assignsubmission_file/answers (1).txt"] = filled(
        everyone[0], entropy=f"{everyone[0].questions[0].quantity.slips[0][1]:.3f}"
    )
    report = run("mark", "hw", "--from", archive(forms)).stdout
    assert "1 student: This uses natural logarithms" in report
    header, *rows = uploaded()
    assert [row[4] for row in rows] == ["94.74", *["100"] * 119]
    assert "natural logarithms" in rows[0][7]
    original = list(csv.reader(Path("list.csv").read_text("utf-8-sig").splitlines()))
    assert [r[:4] + r[5:7] for r in [header, *rows]] == [r[:4] + r[5:7] for r in original]


def test_a_canvas_gradebook_has_two_students_and_gets_a_column(run):
    Path("list.csv").write_text(CANVAS)
    run("exercise", "--students", "list.csv", "--table", "weather", "-o", "hw")
    first, second = read_key(Path("hw")).exercises
    assert (first.student, second.student) == ("Lee, Ann (11)", "Lee, Ann (12)")
    run("mark", "hw", "--from", archive({"leeann_11_99_a.txt": filled(first)}))
    assert [row[-1] for row in uploaded()] == ["Decision trees", "", "18", "18", "", ""]
    run("mark", "hw", "--column", "trees")  # the form has been kept
    assert [row[5] for row in uploaded()] == [
        "Trees (501)",
        "Manual Posting",
        "10.00",
        "10",
        "3.00",
        "",
    ]
    assert uploaded()[2][0] == "    Points Possible"
    assert "does not take marks" in run("mark", "hw", "--column", "Current Score", status=2).stderr


def test_a_namesake_who_joins_later_gets_her_own_homework(run):
    Path("list.csv").write_text(PARTICIPANTS)
    run("exercise", "--students", "list.csv", "-o", "hw")
    (before,) = read_key(Path("hw")).exercises
    Path("list.csv").write_text(PARTICIPANTS + "Ann,Lee,77,b@example.org,\n")
    run("exercise", "--students", "list.csv", "-o", "hw")
    first, second = read_key(Path("hw")).exercises
    assert (first, second.ids) == (before, ("77", "b@example.org"))


def test_strays_duplicates_and_unreadable_files_are_reported(run):
    worksheet(4)
    for folder in "hw", "other":
        run("exercise", "--students", "list.csv", "-o", folder)
    a, b, c, _ = read_key(Path("hw")).exercises
    files = {
        "../../outside.txt": filled(a),
        "again.txt": filled(a).replace("\n", "\r\n"),
        "b1.txt": filled(b),
        "b2.txt": filled(b, entropy="0.1"),
        "c.txt": filled(c).encode("utf-16"),
        "old.txt": filled(read_key(Path("other")).exercises[3]),
        "who.txt": "Student: Zed\nQuestion 1.\nAnswer: 1",
        "photo.jpg": b"\xff\xd8\x00",
        "bomb.txt": "x" * 50_000_000,
        "__MACOSX/._b1.txt": b"\0",
    }
    report = run("mark", "hw", "--from", archive(files)).stdout
    for words in (
        "handed in 2 times",
        "different forms were handed in: b1.txt, b2.txt",
        "c.txt: it is not UTF-8",
        "old.txt: it is a form for some other homework",
        "who.txt: 'Zed' is not on the class list",
        "photo.jpg",
        "bomb.txt: it is too large",
        "no form was handed in",
    ):
        assert words in report
    assert "MACOSX" not in report
    assert [row[4] for row in uploaded()[1:]] == ["100", "", "", ""]
    assert not list(Path("..").glob("**/outside.txt"))
    Path("broken.zip").write_text("PK")
    assert "not a zip" in run("mark", "hw", "--from", "broken.zip", status=2).stderr


def test_marking_late_work_keeps_the_list_the_column_and_the_teachers_own_marks(run):
    Path("list.csv").write_text(CANVAS)
    run("exercise", "--students", "list.csv", "--table", "weather", "-o", "hw")
    first, second = read_key(Path("hw")).exercises
    Path("newer.csv").write_text(CANVAS.replace(",90", ",95"))
    forms = archive({"a.txt": filled(first, entropy="see photo")})
    run("mark", "hw", "--from", forms, "--list", "newer.csv", "--column", "Trees", "--out-of", 18)
    corrections = Path("hw/teacher/corrections.csv")
    corrections.write_text(
        corrections.read_text("utf-8").replace(",1,,see photo", ",1,0.5,"), "utf-8"
    )
    said = run("mark", "hw", "--from", archive({"b.txt": filled(second)})).stderr
    assert [row[5:] for row in uploaded()[3:5]] == [["17.5", "95"], ["18", "80"]]
    assert "3.00 by 18" in said

    Path("hw/teacher/upload.csv").write_text("changed by hand")
    assert "would overwrite it" in run("mark", "hw", status=2).stderr
    for column in "ID", "Section":
        assert "does not take marks" in run("mark", "hw", "--column", column, status=2).stderr


def test_a_conflict_is_remembered_and_a_later_form_is_announced(run):
    worksheet(1)
    run("exercise", "--students", "list.csv", "-o", "hw")
    (ann,) = read_key(Path("hw")).exercises
    run(
        "mark", "hw", "--from", archive({"1.txt": filled(ann), "2.txt": filled(ann, entropy="0.1")})
    )
    assert "different forms" in run("mark", "hw").stdout
    assert (
        "replaces a different one"
        in run("mark", "hw", "--from", archive({"1.txt": filled(ann)})).stdout
    )
    Path("other.csv").write_text("Name,Email\nBo,bo@example.org\n")
    assert "not on the class list: Ann" in run("mark", "hw", "--list", "other.csv").stderr


def test_an_id_that_a_spreadsheet_has_shortened_is_refused(run):
    Path("list.csv").write_text("Name,ID\nAnn,2.02312E+11\n")
    assert "line 2" in run("exercise", "--students", "list.csv", "-o", "hw", status=2).stderr


def test_forms_in_a_platforms_own_folders_are_found(run):
    run("exercise", "--students", 1, "-o", "hw")
    Path("hw/students/Ann_1_assignsubmission_file").mkdir()
    form = filled(read_key(Path("hw")).exercises[0])
    Path("hw/students/Ann_1_assignsubmission_file/mine.txt").write_text(form)
    assert "19      19" in run("mark", "hw").stdout


@pytest.mark.parametrize("table", [[], ["--table", "awkward.csv"]], ids=["drawn", "awkward"])
def test_a_student_goes_from_the_page_to_an_uploaded_form(run, table):
    rows = [
        ["<i>a</i>", "b", "class"],
        *([w, "xy"[i % 2], "PN"[i % 3 > 0]] for i, w in enumerate(AWKWARD[:4] * 3)),
    ]
    with Path("awkward.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    Path("list.csv").write_text(CANVAS)
    run("exercise", "--students", "list.csv", "--seed", 2, *table, "-o", "hw")
    homework, source = (
        read_key(Path("hw")).exercises[1],
        Path("hw/homework.html").read_text("utf-8"),
    )
    figures = [q.right[0] for q in homework.questions if q.quantity and q.topic != "pruning"]
    assert [secret for secret in ("Lee", "alee", "00701", *figures) if secret in source] == []

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program("chromium")).new_page()
        page.goto(Path("hw/homework.html").resolve().as_uri())
        page.fill("#id", "702")
        page.keyboard.press("Enter")
        page.get_by_text("There is no sheet").wait_for()
        page.fill("#id", " 701 ")
        page.keyboard.press("Enter")
        page.get_by_text("This is the sheet for 701").wait_for()
        for question, field in zip(
            homework.questions, page.locator(".question > :last-child").all(), strict=True
        ):
            (field.select_option if question.kind == "choice" else field.fill)(question.right[0])
        page.reload()
        with page.expect_download() as download:
            page.get_by_role("button", name="Save my answers").click()
        form = Path(download.value.path()).read_bytes()
    run("mark", "hw", "--from", archive({"leeann_12_1_x.txt": form}))
    assert uploaded()[4][-1] == str(homework.points)
