"""Run by precompile.mjs, inside Pyodide: write bytecode for each module that a lesson loads.

Compiling them would take most of every learner's wait. Compiling all the others too would double
the download.
"""

import sys
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path
from py_compile import PycInvalidationMode, compile

KERNEL = ["piplite", "pyodide_kernel", "ipykernel"]
LIBRARIES = ["anywidget", "charset_normalizer", "jinja2", "numpy.ma", "numpy.random"]


def load_what_lessons_load() -> None:
    for name in [*KERNEL, *LIBRARIES]:
        import_module(name)
    sys.modules["pyodide_kernel"].ipython_shell.run_cell("import numpy; numpy.arange(3)")


def write_bytecode() -> None:
    loaded = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    ours = Path(import_module("llmeval_lite").__path__[0]).rglob("*.py")
    for file in {*loaded, *map(str, ours)}:
        _, zipped, name = file.partition(".zip/")
        source = f"/stdlib/{name}" if zipped else file
        if source.endswith(".py") and Path(source).exists():
            bytecode = f"{source}c" if zipped else cache_from_source(source)
            compile(source, bytecode, file, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)


if __name__ == "__main__":
    load_what_lessons_load()
    write_bytecode()
