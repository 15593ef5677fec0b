"""Every member that returns one tree, by the name that --method takes."""

from attrs import evolve

from decisiontree.c45.method import C45
from decisiontree.family.assistant import ASSISTANT
from decisiontree.family.cls import CLS
from decisiontree.family.smallest import SMALLEST
from decisiontree.id3.method import ID3
from decisiontree.scaling.sliq import SLIQ
from decisiontree.scaling.sprint import SPRINT

# Paterson and Niblett (1983) gave ID3 integer attributes. Ours has thresholds already.
ACLS = evolve(ID3, name="ACLS")

METHODS = {
    "id3": ID3,
    "c45": C45,
    "acls": ACLS,
    "assistant": ASSISTANT,
    "cls": CLS,
    "sliq": SLIQ,
    "sprint": SPRINT,
    "smallest": SMALLEST,
}
