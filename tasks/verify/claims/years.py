"""Years in one spelling, so that a role's dates are the same however a document writes them."""

import re
from datetime import date

SHORT_YEAR = re.compile(r"(?<=[A-Za-z.,] )['’](\d\d)\b(?!['’])|(?<=\b(?:19|20)\d\d[–-])(1[3-9]|[2-9]\d)\b(?![-/.]\d)")


def with_full_years(text: str, today: date) -> str:
    """Makes "Feb 2020" of "Feb '20", and "2015-2017" of "2015-17". In "2015-07" the last part is a month."""

    def in_full(found: re.Match[str]) -> str:
        year = 2000 + int(found[1] or found[2])
        return str(year - 100 if year > today.year + 10 else year)

    return SHORT_YEAR.sub(in_full, text)
