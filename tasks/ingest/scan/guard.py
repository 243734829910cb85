"""`--guard`: a second scan for planted instructions. Nothing is imported or downloaded unless it is asked for."""

import threading
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from vouched.schemas.documents import DocumentWarning, Line
from vouched.schemas.errors import CannotRun

WINDOW_TOKENS = 256
WINDOW_OVERLAP = 32
BATCH = 8
BENIGN_LABELS = ("benign", "safe", "legit", "label_0")


class Guard:
    """Runs a local classifier over documents, and warns of those that it flags."""

    def __init__(self, name: str) -> None:
        try:
            import transformers
        except ImportError:
            raise CannotRun("--guard needs the guard extra: `pip install '.[guard]'` in Vouched's checkout.") from None
        try:
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name)
            self.model: Any = transformers.AutoModelForSequenceClassification.from_pretrained(
                name, use_safetensors=True
            )
        except (OSError, ValueError) as error:
            raise CannotRun(
                f"The guard model {name} cannot be loaded. A gated model needs its licence accepted on "
                f"huggingface.co, and HF_TOKEN. --guard-model names another. ({str(error).splitlines()[0]})"
            ) from None
        labels = self.model.config.id2label
        self.benign = next((index for index, label in labels.items() if label.lower() in BENIGN_LABELS), 0)
        self._lock = threading.Lock()

    def warnings(self, lines: Iterable[Line]) -> tuple[DocumentWarning, ...]:
        return tuple(
            DocumentWarning(code="classifier_flagged", document=document)
            for document, its_lines in groupby(lines, lambda line: line.document)
            if self._flags("\n".join(line.text for line in its_lines))
        )

    def _flags(self, text: str) -> bool:
        """The text goes in overlapping windows, so that its end is read too."""
        import torch

        with self._lock, torch.inference_mode():
            windows = self.tokenizer(
                text,
                truncation=True,
                max_length=WINDOW_TOKENS,
                stride=WINDOW_OVERLAP,
                return_overflowing_tokens=True,
                padding=True,
                return_tensors="pt",
            )
            batches = zip(windows["input_ids"].split(BATCH), windows["attention_mask"].split(BATCH), strict=True)
            return any(
                bool((self.model(input_ids=ids, attention_mask=mask).logits.softmax(-1)[:, self.benign] < 0.5).any())
                for ids, mask in batches
            )
