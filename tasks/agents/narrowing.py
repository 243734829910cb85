"""Narrow an answer's schema to one question, for servers that hold a model to it.

Left to itself, a small model counts ids upwards past the last line, and fills every list to its bound.
"""

import re
from collections.abc import Collection, Mapping
from itertools import groupby
from typing import Any


def narrowed(schema: Any, ids: Collection[str], most: Mapping[str, int], name: str = "") -> Any:
    """Patterns admit only `ids`, and each list that `most` names has at most that many items."""
    if isinstance(schema, list):
        return [narrowed(item, ids, most) for item in schema]
    if not isinstance(schema, dict):
        return schema
    result = {key: narrowed(value, ids, most, key) for key, value in schema.items()}
    if "maxItems" in result and name in most:
        result["maxItems"] = max(1, min(result["maxItems"], most[name]))
    if isinstance(pattern := result.get("pattern"), str) and (known := [key for key in ids if re.match(pattern, key)]):
        result["pattern"] = _one_of(known)
    return result


def _one_of(ids: list[str]) -> str:
    decades = groupby(sorted(ids, key=lambda key: (key[:-1], key)), lambda key: key[:-1])
    choices = (f"{start}[{''.join(key[-1] for key in keys).replace('0123456789', '0-9')}]" for start, keys in decades)
    return f"^({'|'.join(choices)})$"
