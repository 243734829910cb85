import os
import shutil
import subprocess
import sys

import pytest
from huggingface_hub import hf_hub_download

from tests.web_server import WebServer
from vouched.schemas.errors import CannotRun
from vouched.tasks.match.screen.meaning import FILES, REPOSITORY, REVISION, load_embedder


def test_the_same_work_in_other_words_is_closer_than_other_work():
    embedder = load_embedder(None)
    lawyer, counsel, welder = (embedder.meaning([title], []) for title in ("Attorney", "Legal counsel", "Pipe welder"))

    assert lawyer @ counsel > lawyer @ welder + 0.2


def test_a_copy_in_a_folder_gives_the_same(tmp_path):
    expected = load_embedder(None).meaning(["Nurse"], ["Triage"])
    (tmp_path / "onnx").mkdir()
    for name in FILES:
        shutil.copy(hf_hub_download(REPOSITORY, name, revision=REVISION, local_files_only=True), tmp_path / name)

    assert list(load_embedder(tmp_path).meaning(["Nurse"], ["Triage"])) == list(expected)


def test_a_folder_without_the_model_is_refused(tmp_path):
    with pytest.raises(CannotRun) as refusal:
        load_embedder(tmp_path)
    assert "tokenizer.json" in refusal.value.message


def test_a_run_that_cannot_fetch_the_model_says_so_and_stops(folder, tmp_path):
    with WebServer() as empty_hub:
        outside = {
            "HF_HOME": str(tmp_path / "hub"),
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "HF_ENDPOINT": empty_hub.url,
        }
        command = [sys.executable, "-m", "vouched", "run", folder]
        done = subprocess.run(command, env=os.environ | outside, capture_output=True, text=True, check=False)

    assert done.returncode == 2
    assert "--embedding-model FOLDER" in done.stderr
    assert not (folder / "results").exists()
