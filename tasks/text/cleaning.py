"""Make a line of text plain: no invisible characters, ligatures or runs of spaces."""

import re
import unicodedata

LIGATURE = re.compile("[\ufb00-\ufb06]")
SPACED_WORDS = re.compile(r"(?=(?:.*?[^\W\d]\s[^\W\d]){3})(?=.*\s\s)(?:[^\s\d]\.?\s+)+[^\s\d]\.?")
INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|"
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff\U000e0000-\U000e007f\U000e0100-\U000e01ef]|(?<![^\x00-\u052f\u2000-\u206f])[\u200c\u200d]|[\u200e\u200f]"
)


def clean(text: str) -> str:
    text = LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), INVISIBLE.sub("", text))
    return " ".join(_closed_up(unicodedata.normalize("NFC", text)).split())


def unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))


def _closed_up(text: str) -> str:
    """Only the wider gap tells the words of "A D A   Q U I L L" apart, so this is done before spaces are evened."""
    if not (len(text) < 200 and SPACED_WORDS.fullmatch(text.strip())):
        return text
    return re.sub(r"(?<=\S)\s(?=\S)", "", text)
