"""SLIQ and SPRINT: the same trees, without sorting again at every node.

gini, sliq   SLIQ as a method: binary tests, the Gini index, pruning by description length
levels       SLIQ's way of growing, a level at a time, with class_list and value_lists
sprint       SPRINT's: attribute lists that divide with the nodes, and among shards
"""
