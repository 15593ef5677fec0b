"""The question bank, read back by Moodle's rules for a Cloze question."""

import re
from pathlib import Path
from xml.etree import ElementTree

import decisiontree as dt
from decisiontree.homework.checking import mark_number
from decisiontree.homework.exercises import EVERY_TOPIC
from decisiontree.homework.grading import mark_cut
from decisiontree.homework.moodle import question_bank
from tests.homework.support import drawn_homework, exercise_on

GAP = re.compile(r"\{(\d+):(NUMERICAL|MULTICHOICE):([^}]*)\}")


def gaps_of(homework):
    text = (
        ElementTree.fromstring(question_bank([homework], "bank")).find(".//questiontext/text").text
    )
    assert text.count("{") == len(GAP.findall(text))
    return GAP.findall(text)


def judged(answers, typed):
    """The first answer that matches wins."""
    for answer in answers.split("~"):
        credit, value, tolerance, remark = re.fullmatch(
            r"(=|%0%|)([^:#]*):?([^#]*)#(.*)", answer
        ).groups()
        if value == "*" or abs(float(value) - float(typed)) <= float(tolerance) + 1e-12:
            return int(credit == "="), remark
    return None


def test_the_command_writes_variants_in_a_category_of_their_own(run):
    run("exercise", "--students", 50, "-o", "bank.xml")
    category, *variants = ElementTree.fromstring(Path("bank.xml").read_bytes())
    assert category.find("category/text").text == "$course$/top/Decision trees/bank"
    assert len({variant.find("idnumber").text for variant in variants}) == 50
    for variant in variants:
        gaps = GAP.findall(variant.find("questiontext/text").text)
        assert sum(int(points) for points, _, _ in gaps) == 19
        assert all(re.search("(^|~)=", answers) for _, _, answers in gaps)
        assert "Question 16" in variant.find("generalfeedback/text").text


def test_moodle_gives_the_marks_and_names_the_slips_that_we_do():
    for homework in drawn_homework(EVERY_TOPIC)[:12]:
        gaps = gaps_of(homework)
        leaves = gaps.pop(6)[2]
        assert judged(leaves, len(dt.leaves(dt.grow(homework.table))))[0] == 1
        asked = [question for question in homework.questions if question.kind != "tree"]
        for question, (_, _, answers) in zip(
            asked, gaps[:6] + gaps[len(gaps) - len(asked) + 6 :], strict=True
        ):
            if quantity := question.quantity:
                for typed in (
                    f"{quantity.value:.3f}",
                    f"{quantity.value:.2f}",
                    f"{quantity.value + 0.00413:.7f}",
                ):
                    assert judged(answers, typed)[0] == mark_number(quantity, typed).credit
                for _, wrong in quantity.slips:
                    credit, remark = judged(answers, f"{wrong:.3f}")
                    assert credit == 0
                    assert abs(dict(quantity.slips)[remark] - wrong) < 0.007
            elif question.kind == "threshold":
                values = homework.measured.numbers(homework.measured.attributes[0])
                for typed in (value + shift for value in values for shift in (0, 0.5)):
                    assert (
                        judged(answers, typed)[0] == mark_cut(str(typed), homework.measured).credit
                    )
            else:
                assert re.findall("(?:^|~)=(.*?)#", answers) == list(question.right)


def test_a_name_cannot_open_or_break_a_gap():
    names = "{1:NUMERICAL:=1}", "a~b#c}", "=$$x$$"
    rows = ["xxP", "xyN", "yxN", "yyN", "xxP", "yxN", "yxN"]
    gaps = gaps_of(
        exercise_on(dt.from_records([dict(zip(names, row)) for row in rows], names[2]), "Ada")
    )
    assert ("1", "MULTICHOICE", "=number 1#Right.~number 2#Not right.") in gaps
