"""JupyterHub for one class on one Linux server. See hosting.md."""

import sys
from pathlib import Path

c = get_config()  # noqa: F821
BIN = Path(sys.executable).parent
LANGUAGE = "en"  # or "ko"
FOLDER = "llmeval-course"  # a folder keeps its language, so a second language needs another

# Learners sign in with their own Unix account, if it is in this group.
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {"learners"}

# Loopback only. Passwords must not cross a network in the clear: put HTTPS in front.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# Each server runs as its learner, and first adds any missing lessons to their home folder.
copy = f"llmeval-lite start ~/{FOLDER} --lang {LANGUAGE} --copy-only"
copy_then_serve = f'umask 077 && {copy} && exec jupyterhub-singleuser "$@"'
c.Spawner.cmd = ["sh", "-c", copy_then_serve, "sh"]
c.Spawner.notebook_dir = f"~/{FOLDER}"
c.Spawner.default_url = "/lab/tree/00_start_here.ipynb"
c.Spawner.http_timeout = 180  # a whole room signs in at once
c.Spawner.args = [
    "--KernelManager.transport=ipc",  # on TCP, other users could listen to a kernel's output
    "--MappingKernelManager.cull_idle_timeout=3600",
    "--LabApp.extension_manager=readonly",
]
c.Spawner.environment = {"OPENBLAS_NUM_THREADS": "1", "PATH": f"{BIN}:/usr/bin:/bin"}
