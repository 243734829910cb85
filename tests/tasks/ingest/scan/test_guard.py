import json
import sys
from importlib.util import find_spec

import pytest

from tests.conftest import Vouched
from tests.samples import write_files

# It tells gloom from cheer, with gloom as its first label. That tests the loading and the windows, not detection.
SMALL_MODEL = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
GLOOM = "The work is dull, dreadful and miserable.\n\n" * 40
CHEER = "The work is a wonderful, brilliant delight.\n\n" * 40


def read(folder, text, *flags):
    return Vouched(folder).command("read", write_files(folder, {"job.txt": text}) / "job.txt", "--json", *flags)


@pytest.mark.skipif(not find_spec("transformers"), reason="needs the guard extra, and downloads a model")
@pytest.mark.filterwarnings("ignore")
def test_the_classifier_reads_a_document_to_its_end(tmp_path):
    flags = ("--guard", "--guard-model", SMALL_MODEL)
    assert json.loads(read(tmp_path, GLOOM, *flags).stdout)["warnings"] == []
    assert json.loads(read(tmp_path, GLOOM + CHEER, *flags).stdout)["warnings"] == ["classifier_flagged"]
    assert "cannot be loaded" in read(tmp_path, GLOOM, "--guard", "--guard-model", tmp_path).stderr


def test_nothing_is_loaded_without_consent(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    assert read(tmp_path, CHEER, "--guard-model", SMALL_MODEL).exit_code == 0
    assert "needs the guard extra" in read(tmp_path, CHEER, "--guard").stderr
