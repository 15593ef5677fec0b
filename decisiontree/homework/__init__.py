"""Homework: a table for each student, worked solutions, and marking that names the slip.

Setting it:
    themes, generating    a table that is fair to work by hand
    slips                 each quantity's right value, and its usual wrong ones
    question, topics      what is asked
    exercises             one student's homework
    roster                the class list
    sheets, solutions     what a student and a teacher read
    page, moodle          the two ways to hand it out through a learning platform
    key, folder           the teacher's copy, and where everything is kept

Marking it:
    checking, cuts, written, trees    reading a number, a threshold and a tree
    grading               the verdict on each answer, with errors carried forward
    forms, returns        the answer form, and finding it among the files that were handed in
    corrections           the teacher's own marks
    marking, upload       the mark sheet, and the marks in the class list's own rows

`notation` is the `check` that a student uses alone, and `programming` is "implement ID3 yourself".
"""
