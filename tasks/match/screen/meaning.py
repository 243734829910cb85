"""Turn a CV's work and a posting's work into vectors, to measure how alike they are."""

import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from vouched.schemas.errors import CannotRun

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
MOST_LINES = 40
MOST_TOKENS = 64

Vector = NDArray[np.float32]


class Embedder:
    """Runs the small local embedding model. It is safe to share between threads."""

    def __init__(self, tokenizer_file: Path, model_file: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        self.name = hashlib.sha256(tokenizer_file.read_bytes() + model_file.read_bytes()).hexdigest()
        self._tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MOST_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Documents are read side by side.
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(model_file, options, providers=["CPUExecutionProvider"])

    def meaning(self, titles: Sequence[str], work: Sequence[str]) -> Vector:
        """Half from the titles and half from the lines about the work."""
        groups = [list(texts[:MOST_LINES]) for texts in (titles, work) if texts] or [[""]]
        return _mean([_mean([self._of_line(text) for text in texts]) for texts in groups])

    def _of_line(self, text: str) -> Vector:
        """One line at a time, since this model's rounding in a batch depends on the other lines."""
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return _mean(self._session.run(None, feed)[0][0])


def _mean(vectors: Sequence[Vector]) -> Vector:
    mean: Vector = np.mean(vectors, axis=0, dtype=np.float32)
    return mean / np.linalg.norm(mean)


@cache
def load_embedder(folder: Path | None) -> Embedder:
    """From a folder, or from the model hub's cache, into which it is fetched once."""
    files = [folder.expanduser() / name for name in FILES] if folder else list(map(_from_hub, FILES))
    if absent := [str(file) for file in files if not file.is_file()]:
        raise CannotRun(f"--embedding-model lacks {' and '.join(absent)}. It names a copy of {REPOSITORY}.")
    try:
        return Embedder(*files)
    except Exception as error:  # Neither library has one class for a damaged file.
        raise CannotRun(
            f"The embedding model in {files[0].parent} cannot be loaded ({type(error).__name__})."
        ) from None


def _from_hub(name: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(REPOSITORY, name, revision=REVISION), str):
        return Path(cached)
    try:
        return Path(hf_hub_download(REPOSITORY, name, revision=REVISION, token=False))
    except Exception as error:  # Its failures are those of the network, the hub and the disk.
        raise CannotRun(
            f"Scoring needs the embedding model {REPOSITORY} (24 MB), which could not be fetched from the model hub "
            f"({type(error).__name__}). Try again online, or name a copy of it with --embedding-model FOLDER."
        ) from None
