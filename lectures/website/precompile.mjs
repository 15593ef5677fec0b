// Compiling Python's source is most of the wait in a browser, so we do it now, with the same Python.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const folder = process.argv[2];
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/static", folder);
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf-8"));
