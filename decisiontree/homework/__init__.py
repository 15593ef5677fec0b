"""Homework: a table for each student, worked solutions, and marking that names the slip.

slips, checking       one quantity: its right value, its usual wrong ones, and a verdict
themes, generating    a table that is fair to work by hand
question, topics      what is asked, and how each answer is marked; written and trees, for a tree
exercises             one student's homework, and its marking
sheets, folder        what students and teacher receive, and where it is kept
roster, key, marking  the class list, the teacher's copy of the tables, and the mark sheet
"""
