"""The course as a static site, which runs in each learner's browser. See docs/hosting.md."""

import tempfile
from importlib.util import find_spec
from pathlib import Path

EXTRA = ("jupyterlite_core", "platformdirs", "psutil")


def site(folder: Path, pyodide: Path | None, address: tuple[str, int] | None) -> None:
    """Build the site, and serve it if there is an address to serve at."""
    if not all(map(find_spec, EXTRA)):
        raise SystemExit('This needs the extra "site". In a clone: pip install ".[site]"')
    from .serve import listen, serve

    folder = folder.expanduser().resolve()
    if address is None:
        build(folder, pyodide)
        print("Publish that folder on any static host, or add --serve to serve it from here.")
        return
    with listen(folder, *address) as server:  # first, so that a busy port is known at once
        build(folder, pyodide)
        serve(server)


def build(folder: Path, pyodide: Path | None = None) -> None:
    from . import distribution, downloads, lite, pages, python
    from .folder import replacing

    with replacing(folder) as new, tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        print("[1/4] Fetching Pyodide, which is Python for the browser", flush=True)
        runtime = distribution.unpacked(pyodide or downloads.pyodide(), scratch / "pyodide")
        print("[2/4] Fetching its packages", flush=True)
        wheels = downloads.wheels()
        print("[3/4] Installing and precompiling them", flush=True)
        python_folder = python.write(runtime, wheels, scratch / "python", new)
        print("[4/4] Building JupyterLab and the course", flush=True)
        lite.build(wheels, scratch / "lite", new)
        pages.write(new, lite.config(new, python_folder))
    print(f"The site is in {folder}")
