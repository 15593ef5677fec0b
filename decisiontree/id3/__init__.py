"""Quinlan's "Induction of Decision Trees" (1986) in plain Python, to be read with the paper open.

section  module        what is in it
   3     values        objects, attributes, tests and trees
   3     adequacy      whether any tree can be correct
   4     information   I(p, n), E(A) and gain(A)
   4     collection    the collection C, its tables of counts, and its partition (Figure 4)
   4     grow          ID3 itself: choose the test with the highest gain, and repeat
   4     windowing     ID3's outer loop
   4     theory        the names that information theory gives to E(A) and gain (footnote 3)
   5     noise         the chi-square test, other ways to stop, and leaves that hold several classes
   6     unknowns      unknown values while a tree grows
   6     classify      classifying an object; tokens; Catlett's partial knowledge
   7     subsets       binary tests of a nominal attribute
   7     thresholds    tests of a numeric attribute
   7     criteria      IV(A), gain ratio, Hart's criterion

To see how a tree is grown, read `information`, `collection` and `grow`. The paper's experiments
are not here: `decisiontree.study` runs them again.

In the examples, `weather` is the paper's Table 1, which `decisiontree.datasets.load("weather")`
gives you, and `figure_2` is the tree that ID3 grows from it. The paper has two classes, with
counts p and n. The code allows any number of classes.

The faster `decisiontree.learn` calls these same formulas with a whole column of numbers in place
of each count. An `if` cannot look at a column, so you will see three habits:

- A few formulas say `&` and `|` where you would write `and` and `or`.
- A comparison is sometimes used as a number. In Python, True counts as 1 and False as 0.
- A few helpers are marked `@singledispatch`, so that `learn` can supply a version for columns.
  You can ignore that mark.

A function of your own needs none of these habits.
"""
