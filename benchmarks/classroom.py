"""Thirty kernels, each running lesson 01 and moving a slider five times a second.

Each move is the message that a browser sends, timed until the new picture comes back. Every
learner has a JupyterLab server of their own, as under JupyterHub. No browser or proxy is involved.
"""

import argparse
import asyncio
import json
import random
import secrets
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
import psutil
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

from llmeval_lite.paths import lessons
from tools.browser import AS_ROOT, free_port, serving

SECONDS, RATE = 20, 5
TOKEN = secrets.token_hex(16)


class Learner:
    async def connect(self, port: int) -> None:
        api = f"127.0.0.1:{port}/api/kernels"
        made = await AsyncHTTPClient().fetch(
            f"http://{api}?token={TOKEN}", method="POST", body="{}"
        )
        kernel = json.loads(made.body)["id"]
        self.socket = await websocket_connect(f"ws://{api}/{kernel}/channels?token={TOKEN}")
        cells = nbformat.read(lessons()[1], as_version=4).cells
        code = [cell.source for cell in cells if cell.cell_type == "code"]
        code += [
            "view = views.threshold()",
            "print(view.inputs['cut'].model_id, view.screen.model_id)",
        ]
        await self.send("execute_request", {"code": "\n".join(code), "silent": False})
        async for message in self.messages():
            if message["msg_type"] == "error":
                raise RuntimeError(message["content"]["evalue"])
            last = message["content"].get("text", "").rstrip().rpartition("\n")[2].split()
            if len(last) == 2 and len(last[0]) == 32:
                self.slider, self.screen = last
                return

    async def send(self, kind: str, content: dict[str, Any]) -> None:
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "", "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        await self.socket.write_message(json.dumps(message | {"channel": "shell"}))

    async def messages(self) -> Any:
        while text := await asyncio.wait_for(self.socket.read_message(), 120):
            yield json.loads(text)

    async def drag(self) -> list[float]:
        """Times count from when a move was due, so falling behind is not hidden."""
        start, delays = time.perf_counter() + random.random() / RATE, []
        for move in range(SECONDS * RATE):
            due = start + move / RATE
            await asyncio.sleep(due - time.perf_counter())
            update = {"method": "update", "state": {"value": (move % 40 + 5) / 100}}
            await self.send("comm_msg", {"comm_id": self.slider, "data": update})
            async for message in self.messages():
                if message["content"].get("comm_id") == self.screen:
                    break
            delays.append(1000 * (time.perf_counter() - due))
        return delays


async def measure(ports: list[int]) -> None:
    learners = [Learner() for _ in ports]
    for learner, port in zip(learners, ports, strict=True):
        await learner.connect(port)
    psutil.cpu_percent()
    delays = np.concatenate(await asyncio.gather(*(learner.drag() for learner in learners)))
    # About half of the pictures wait 40 ms for TCP's delayed acknowledgement, so a median would jump.
    print(f"{len(ports)} learners: mean {np.mean(delays):.0f} ms, ", end="")
    print(f"p95 {np.percentile(delays, 95):.0f} ms, CPU {psutil.cpu_percent():.0f}%")
    used = [process.memory_full_info() for process in psutil.Process().children(recursive=True)]
    pss, rss = (sum(getattr(u, kind) for u in used) / len(ports) / 1e6 for kind in ("pss", "rss"))
    print(
        f"server and kernel, a learner: {pss:.0f} MB with shared pages split, {rss:.0f} MB resident"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("learners", nargs="?", type=int, default=30)
    ports = []
    with tempfile.TemporaryDirectory() as folder, ExitStack() as servers:
        for _ in range(parser.parse_args().learners):
            ports.append(port := free_port())
            command = [
                sys.executable,
                "-m",
                "jupyterlab",
                "--no-browser",
                f"--port={port}",
                *AS_ROOT,
            ]
            command += ["--ip=127.0.0.1", "--KernelManager.transport=ipc"]
            env = {
                "JUPYTER_TOKEN": TOKEN,
                "JUPYTER_RUNTIME_DIR": folder,
                "OPENBLAS_NUM_THREADS": "1",
            }
            servers.enter_context(serving(command, port, Path(folder), env))
        asyncio.run(measure(ports))


if __name__ == "__main__":
    main()
