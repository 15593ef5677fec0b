"""What the browser runs: Python with the package, Graphviz, the editor and the formulas."""

import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from lectures.website.pages import ROOT

HERE = Path(__file__).parent
# NumPy's wheel is made for one version of Pyodide, so change these together with package.json.
PLATFORM = "--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"
BUNDLES = {  # the first is always loaded, and the others only when they are needed
    "core": ["numpy==2.6.*", "attrs", "cattrs", "click", "graphviz", "lazy-loader", "toolz"],
    "openpyxl": ["openpyxl"],
    "hypothesis": ["hypothesis"],
}
UNUSED = re.compile(
    r"/tests/|^packaging|^numpy/(f2py|_pyinstaller|testing)/|^numpy/_core/_(\w+_tests|simd)\.|/include/|/_examples/|^numpy/.*\.(pyi|pxd|a)$"
)
USING_NPM = "editor.js", "formulas.js", "graphviz.js", "morph.js"  # they import packages by name
FROM_NPM = {
    "pyodide": [
        "pyodide/pyodide.mjs",
        "pyodide/pyodide.asm.*",
        "pyodide/pyodide-lock.json",
        "pyodide/*.zip",
    ],
    "katex": ["katex/dist/katex.min.css"],
    "katex/fonts": ["katex/dist/fonts/*.woff2"],
    "fonts": ["@fontsource/arimo/[47]00.css"],
    "fonts/files": ["@fontsource/arimo/files/*-[47]00-normal.woff2"],
}


def run(*command, **options):
    if not (program := shutil.which(command[0])):
        sys.exit(f"Building the site needs {command[0]}, which comes with Node.js.")
    subprocess.run([program, *map(str, command[1:])], check=True, **options)


def pip(*arguments):
    run(sys.executable, "-m", "pip", "-q", "--disable-pip-version-check", *arguments)


def build_wheel(folder):
    for old in folder.glob("decisiontree-*.whl"):
        old.unlink()
    pip("wheel", "--no-deps", "-w", folder, ROOT)
    return next(folder.glob("decisiontree-*.whl"))


def scripts(static, work):
    """Our own scripts and styles, and what they take from npm."""
    shutil.copytree(HERE / "static", static, dirs_exist_ok=True)
    shutil.copy(HERE / "package.json", work)
    run("npm", "install", "--silent", "--no-audit", "--no-fund", "--no-package-lock", cwd=work)
    for folder, patterns in FROM_NPM.items():
        (static / folder).mkdir(parents=True, exist_ok=True)
        for file in (file for pattern in patterns for file in work.glob(f"node_modules/{pattern}")):
            shutil.copy(file, static / folder)
    for name in USING_NPM:
        shutil.copy(HERE / "static" / name, work)
        options = "--bundle", "--minify", "--format=esm", "--log-level=warning", "--allow-overwrite"
        run("npx", "esbuild", name, *options, f"--outfile={static / name}", cwd=work)


def python_bundles(static, work, wheel):
    """Each bundle is some wheels, unpacked into one zip file, so the browser needs no installer."""
    for name, needs in BUNDLES.items():
        pip("download", "--only-binary", ":all:", *PLATFORM, "-d", work / name, *needs)
        with zipfile.ZipFile(
            static / f"{name}.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=9
        ) as bundle:
            for each in [*sorted((work / name).glob("*.whl")), *[wheel] * (name == "core")]:
                with zipfile.ZipFile(each) as unpacked:
                    for member in unpacked.namelist():
                        if not UNUSED.search(member):
                            bundle.writestr(member, unpacked.read(member))
            for file in sorted(HERE.glob("browser/*.py")) if name == "core" else ():
                bundle.write(file, f"browser/{file.name}")
    for name in "precompile.mjs", "precompile.py":
        shutil.copy(HERE / name, work)
    run("node", "precompile.mjs", static, cwd=work)
