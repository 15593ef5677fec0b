"""Running the real J48, and reading what it prints."""

import json
import os
import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

import decisiontree as dt
from tests.support import need, program

# Each of J48's settings, and the same in our words.
SETTINGS = {
    "-U": dt.tuned(dt.C45, prune=False),
    "": dt.C45,
    "-M 5 -C 0.1": dt.tuned(dt.C45, min_cases=5, confidence=0.1),
    "-S": dt.tuned(dt.C45, raising=False),
}


def java():
    jar = os.environ.get("WEKA_JAR", "")
    need(Path(jar).is_file(), "WEKA_JAR, the path of Weka 3.9.7's weka.jar")
    return [program("java"), "--add-opens", "java.base/java.lang=ALL-UNNAMED", "-cp", jar]


@contextmanager
def served(source):
    """A function that gives one line to a Java program, and returns its answer."""
    command = [*java(), Path(__file__).with_name(source)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as child:

        def ask(*parts):
            print(*parts, sep="\t", file=child.stdin, flush=True)
            lines = []
            for line in child.stdout:
                if line == "END\n":
                    return "".join(lines)
                lines.append(line)
            raise RuntimeError("Java stopped")

        yield ask


def tree_of(printed):
    return re.search(r"-{18}\n+(.*?)\n+Number of Leaves", printed, re.DOTALL)[1]


def probabilities_of(printed):
    return [json.loads(line) for line in printed.splitlines() if line.startswith("[")]


def as_j48_prints(tree):
    """Our text with thresholds rounded to J48's six decimals."""

    def rounded(found):
        return found[1] + f"{float(found[2]):.6f}".rstrip("0").rstrip(".")

    return re.sub(
        r"(?<! =)( <= | > )(-?[\d.]+(?:e-?\d+)?)(?=:|$)", rounded, dt.to_text(tree), flags=re.M
    )


def write_arff(objects, path):
    def cell(value):
        if isinstance(value, str):
            return "'" + re.sub(r"['\\]", r"\\\g<0>", value) + "'"
        return "?" if value is None else repr(value)

    lines = ["@relation r"]
    for attribute in (*objects.attributes, objects.target):
        kind = "real" if attribute.numeric else "{" + ",".join(map(cell, attribute.values)) + "}"
        lines.append(f"@attribute {cell(attribute.name)} {kind}")
    lines.append("@data")
    for record, weight in zip(objects.records(), objects.weights.tolist()):
        lines.append(",".join(map(cell, record.values())) + f",{{{weight}}}")
    path.write_text("\n".join(lines), "utf-8")
    return path
