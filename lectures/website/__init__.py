"""The course's web site. `lectures/build.py` builds it.

pages, conf      the lectures and reference pages, which Sphinx sets
source, typeset  "Beside the paper", made from the package's own files
front            the playground's page and the practice page
notebooks        a notebook for each lecture
runtime          Python, Graphviz and the editor, for the browser
browser/         the Python that runs in the browser, and answers the pages' requests
static/          the pages' scripts, which only show what that Python gives them
"""
