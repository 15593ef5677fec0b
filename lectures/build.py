"""Make a notebook and slides from each lecture: python lectures/build.py [FOLDER]

It needs the `notebooks` extra. The default folder is build/lectures.
"""

import base64
import doctest
import os
import re
import sys
from pathlib import Path

import nbformat
from markdown_it import MarkdownIt
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

HERE = Path(__file__).parent.resolve()
LECTURES = sorted(HERE.glob("[0-9][0-9]-*.md"))
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
ANSWER, CODE = r"<details>.*?</details>", r"```python\n.*?```"
LINES_ON_A_SLIDE = 15

SLIDES = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>TITLE</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
html { font: min(2.1vw, 3.7vh)/1.3 Helvetica, Arial, sans-serif; scroll-snap-type: y mandatory; }
body { margin: 0; color: #1a1a1a; }
section { box-sizing: border-box; height: 100vh; padding: 3vh 5vw; overflow: auto;
  scroll-snap-align: start; break-after: page; }
h1, h2 { color: #0072b2; margin: 0 0 0.5em; }
pre { background: #f4f4f4; padding: 0.5em; font-size: 0.7em; white-space: pre-wrap; }
img { display: block; margin: auto; width: 100%; height: 74vh; object-fit: contain; }
table { border-collapse: collapse; font-size: 0.85em; }
td, th { padding: 0.1em 0.7em; border-bottom: 1px solid #ccc; text-align: left; }
</style>
BODY
<script>
addEventListener("keydown", (event) => {
  const step = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
  if (!step[event.key]) return;
  event.preventDefault();
  scrollBy(0, step[event.key] * innerHeight);
});
</script></html>
"""


def portable(lecture, folder):
    """The lecture's text with its figures inside it, and its links pointing back here."""

    def figure(found):
        content = base64.b64encode((HERE / found[1]).read_bytes()).decode()
        return f"](data:image/svg+xml;base64,{content})"

    back = Path(os.path.relpath(HERE, folder)).as_posix()
    text = re.sub(r"\]\((?=[\w./-]+\.(?:md|py)\b)", f"]({back}/", lecture.read_text("utf-8"))
    return re.sub(r"\]\((figures/[^)]*)\)", figure, text)


def notebook(text):
    """Examples become cells to run. Answers stay folded, above an empty cell to try in."""
    cells = []
    for part in re.split(f"({ANSWER}|{CODE})", text, flags=re.DOTALL):
        if part.startswith("```python"):
            source = ""
            for example in doctest.DocTestParser().get_examples(part.removesuffix("```")):
                source += example.source
                if example.want:
                    cells.append(new_code_cell(source.rstrip()))
                    source = ""
            cells += [new_code_cell(source.rstrip())] if source else []
        elif part.startswith("<details>"):
            cells += new_code_cell(""), new_markdown_cell(part.replace("<BLANKLINE>", ""))
        elif part.strip():
            cells.append(new_markdown_cell(part.strip()))
    return new_notebook(cells=cells, metadata=KERNEL)


def height(block):
    """About how many lines of a slide a block fills."""
    if block.startswith("!["):
        return LINES_ON_A_SLIDE
    if block.startswith(("```", "    ", "|")):
        return 1 + block.count("\n") * (1 if block[0] == "|" else 0.75)
    return 1.5 + len(block) / 80


def slides(text):
    """One file that works offline. A slide ends at a heading, an exercise, or when it is full."""
    pages, heading, room = [], "", 0
    for block in re.findall(rf"{ANSWER}|{CODE}|[^\n].*?(?=\n\n|\Z)", text, flags=re.DOTALL):
        lines = height(block)
        if block.startswith("#"):
            heading, room = block, LINES_ON_A_SLIDE
            pages.append([heading])
            continue
        crowded = lines > room and not block.startswith("<details>")
        if len(pages[-1]) > 1 and (crowded or re.match(r"\*\*\d", block)):
            pages.append([heading])
            room = LINES_ON_A_SLIDE
        pages[-1].append(block.replace("<BLANKLINE>", ""))
        room -= lines
    markdown = MarkdownIt().enable("table")
    markdown.validateLink = lambda _: True  # it would refuse our own figures' data: addresses
    sections = (markdown.render("\n\n".join(page)) for page in pages)
    body = "".join(f"<section>{section}</section>\n" for section in sections)
    return SLIDES.replace("TITLE", pages[0][0].lstrip("# ")).replace("BODY", body)


def build(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for lecture in LECTURES:
        text = portable(lecture, folder)
        nbformat.write(notebook(text), folder / f"{lecture.stem}.ipynb")
        (folder / f"{lecture.stem}.html").write_text(slides(text), "utf-8")


if __name__ == "__main__":
    build(target := Path(sys.argv[1] if sys.argv[1:] else "build/lectures"))
    print(f"Wrote {len(LECTURES)} notebooks and their slides to {target}.")
