"""Fictional tenders, and a way to read them."""

from tests.samples import write_files
from vouched.tasks.understand.package import read_package

COVER = "# Request for Proposals: Fleet Review\n\nIssued by the Town of Marlow. Proposals are due March 4, 2027.\n\n"
HELP_DESK = f"""{COVER}\
## 2. Format

Proposals shall not exceed 10 pages.

## 3. Scope

3.1 The Contractor shall answer calls from 8 am to 5 pm.

3.2 The Contractor shall keep one technician on site.

3.3 The Contractor shall carry general liability insurance of $1,000,000.
"""
ADDENDUM = """\
# Addendum No. 1

The proposal due date is extended from March 4, 2027 to March 18, 2027 at 11:00 am.

Section 3.2 is deleted in its entirety.

In Section 3.3, replace $1,000,000 with $2,000,000.

The page limit is increased from 10 pages to 15 pages.

Q1: Are weekend calls in scope?

A1: Yes, Saturday coverage from 9 am to 1 pm is now part of the scope.
"""


def tender(folder, text, **others):
    write_files(folder, {"rfp.md": text, **{f"{name}.md": other for name, other in others.items()}})
    return read_package([folder / f"{name}.md" for name in ("rfp", *others)])[0]
