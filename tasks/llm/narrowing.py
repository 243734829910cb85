"""Fit an answer's schema to the server that gets it. pydantic still checks the answer against the whole schema."""

import re
import string
from collections.abc import Collection, Iterable, Mapping
from itertools import groupby
from typing import Any

LONGEST_STRING = 1999  # Older llama.cpp cannot compile a `maxLength` of 2,000.


def without_list_bounds(schema: Any) -> Any:
    """Gemini answers a bare 400 if a schema's `maxItems` multiply to about a thousand."""
    if isinstance(schema, dict):
        return {key: without_list_bounds(value) for key, value in schema.items() if key != "maxItems"}
    return list(map(without_list_bounds, schema)) if isinstance(schema, list) else schema


def narrowed(schema: Any, ids: Collection[str], most: Mapping[str, int], name: str = "") -> Any:
    """Patterns admit only `ids`, and each list that `most` names has at most that many items.

    Left to itself, a small model counts ids upwards past the last line, and fills every list to its bound.
    """
    if isinstance(schema, list):
        return [narrowed(item, ids, most) for item in schema]
    if not isinstance(schema, dict):
        return schema
    result = {key: narrowed(value, ids, most, key) for key, value in schema.items()}
    if "maxLength" in result:
        result["maxLength"] = min(result["maxLength"], LONGEST_STRING)
    if "maxItems" in result and name in most:
        result["maxItems"] = max(1, min(result["maxItems"], most[name]))
    if isinstance(pattern := result.get("pattern"), str) and (known := [key for key in ids if re.match(pattern, key)]):
        result["pattern"] = _one_of(known)
    return result


def _one_of(ids: list[str]) -> str:
    """Such as ^(C[3-9]|C[1-3][0-9]|C4[0-4])$, since every character of a schema is paid for."""
    decades = groupby(sorted(ids, key=lambda key: (len(key), key)), lambda key: key[:-1])
    endings = [(start, _any_of(key[-1] for key in keys)) for start, keys in decades]
    alike = groupby(endings, lambda item: (item[0][:-1] if item[0][-1:].isdigit() else item[0], len(item[0]), item[1]))
    choices = (
        stem + (_any_of(start[-1] for start, _ in starts) if len(stem) < size else "") + ending
        for (stem, size, ending), starts in alike
    )
    return f"^({'|'.join(choices)})$"


def _any_of(digits: Iterable[str]) -> str:
    listed = "".join(dict.fromkeys(digits))
    if len(listed) == 1:
        return listed
    return f"[{listed[0]}-{listed[-1]}]" if len(listed) > 3 and listed in string.digits else f"[{listed}]"
