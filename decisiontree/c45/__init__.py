"""What C4.5 adds to ID3 (Quinlan, 1993), as Weka's J48 3.9.7 does it. Start with `method`.

Growing   fractions, admissible, thresholds, collapse
Pruning   bounds, pruning; validation, for pruning on separate data
Rules     ruleset, then rules and its steps: generalising, selection, ordering
"""
