"""What the benchmarks of calls share: a folder of distinct applications, and the real command against a scripted model.

The scripted answers exercise the plumbing. They say nothing of a model's quality.
"""

import json
import os
import subprocess
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.model_server import ModelServer
from tests.samples import CV, POSTING, write_files

__all__ = ["Agent", "ModelServer", "distinct_answer", "make_folder", "query", "start_run"]

Agent = Callable[[str], Any]


def make_folder(folder: Path, applications: int) -> Path:
    """The postings differ in what every agent sees, so only the parser's call is shared."""
    postings = {
        f"jobs/job{number}.md": POSTING.replace("We move parcels", f"We move parcels from depot {number}").replace(
            "A calm", f"A calm (shift {number})"
        )
        for number in range(applications)
    }
    write_files(folder, {"cv.md": CV, **postings})
    return folder


def distinct_answer(prompt: str, agent: Agent) -> Any:
    answer = agent(prompt)
    if "criticism" in answer:
        answer["criticism"] = [f"Point {zlib.crc32(prompt.encode())}."]
    return answer


def start_run(folder: Path, server: ModelServer, *flags: str) -> subprocess.Popen[str]:
    command = [sys.executable, "-m", "vouched", "run", str(folder), "--model", "openai-chat:gpt-6.1-terra", *flags]
    environment = os.environ | {"OPENAI_BASE_URL": f"{server.url}/v1", "OPENAI_API_KEY": "none"}
    return subprocess.Popen(command, env=environment, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def query(results: Path, sql: str) -> list[tuple[Any, ...]]:
    command = [sys.executable, "-m", "vouched", "sql", sql, "--out", str(results), "--format", "json"]
    return [tuple(row.values()) for row in json.loads(subprocess.run(command, capture_output=True, check=True).stdout)]
