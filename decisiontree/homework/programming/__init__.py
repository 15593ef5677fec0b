"""Trying a learner that a student has written, and the assignment that asks for one."""
