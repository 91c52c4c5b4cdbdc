"""The site's JupyterLab extension: the course's own, and the scripts here, which keep the work."""

import hashlib
import json
import shutil
from pathlib import Path

from .... import lab


def write(scratch: Path) -> Path:
    """Returns its folder. The scripts' place follows their content, so no browser keeps old ones."""
    course, folder = lab.EXTENSIONS / lab.NAME, scratch / lab.NAME
    files = sorted([*course.iterdir(), *Path(__file__).parent.glob("*.js")])
    scripts = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:10]
    (folder / scripts).mkdir(parents=True)
    for file in files:
        if file.name != "package.json":
            shutil.copyfile(file, folder / scripts / file.name)
    package = json.loads((course / "package.json").read_bytes())
    package["jupyterlab"]["_build"] = {
        "load": f"{scripts}/remoteEntry.js",
        "extension": "./site.js",
    }
    (folder / "package.json").write_text(json.dumps(package), encoding="utf-8")
    return folder
