"""Tell whether a document writes its dates with the day or the month first."""

import re
from collections.abc import Sequence

NUMERIC_DATE = re.compile(r"(?<![\d./-])(\d\d?)[./-](\d\d?)[./-](?:\d{4}|\d\d)(?!\d)")


def day_comes_first(texts: Sequence[str]) -> bool | None:
    """What dates such as 14/03/2027 show about the order of the others. None if they show nothing, or both."""
    pairs = [(int(found[1]), int(found[2])) for text in texts for found in NUMERIC_DATE.finditer(text)]
    orders = {first > 12 for first, second in pairs if (first > 12) != (second > 12)}
    return orders.pop() if len(orders) == 1 else None
