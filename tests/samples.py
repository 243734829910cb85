"""A fictional applicant and posting, and ways to put them on disk and read them back."""

from datetime import date
from pathlib import Path

from vouched.schemas.folder import ApplicantFiles, BriefFiles
from vouched.tasks.ingest.read.notes import with_notes
from vouched.tasks.understand.brief import read_brief
from vouched.tasks.understand.cv.applicant import read_applicant

TODAY = date(2027, 1, 15)
EXAMPLE = Path(__file__).parent.parent / "data" / "example"

CV = """\
# Ada Quill

Leeds | ada@example.com | [GitHub](https://example.com/ada)

## Summary

Backend engineer who likes billing systems.

## Experience

### Senior Engineer, Tallow Systems
March 2019 – March 2024

- Organised the office book club.
- Built the invoicing service in Python and Postgres, cutting failed runs by 40%.
- Contributed to the migration of 17 services to k8s.
- Trained 20 staff on the [runbook](https://example.com/runbook).

### Developer, Birch Retail
2015 – 2019

- Wrote stock reports in SQL for 12 shops.
- Hired an agency to build the kiosk.

## Education

- BSc in Computer Science, Aire University, 2015
- MBA, Aire University (in progress)

## Awards

- Regional chess champion, 2018
"""

POSTING = """\
# Backend Engineer

Harbor Freightways

We move parcels for small shops, and our invoicing has to be right.

## Requirements

- Python and PostgreSQL
- Experience with Kubernetes
- Terraform
- A calm manner with customers

## Benefits

- Health insurance
"""

PAGE_BODY = """\
<h1>Backend Engineer</h1>
<p>We move parcels for small shops, and our invoicing has to be right. The team is six people who share
one room, one pager and one large pot of coffee.</p>
<h2>Requirements</h2>
<ul><li>Python and PostgreSQL</li><li>Experience with Kubernetes</li><li>Terraform</li>
<li>A calm manner with customers</li></ul>
<h2>Benefits</h2><ul><li>Health insurance</li></ul>
"""
PAGE = f"<title>Backend Engineer | Harbor Freightways</title>{PAGE_BODY}"


def write_files(folder, files):
    for name, content in files.items():
        file = folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def applicant_from(folder, text=CV, name="cv.md"):
    return read_applicant(write_files(folder, {name: text}), ApplicantFiles(path=name, cv=name))


def brief_from(folder, text=POSTING, name="job.md"):
    return read_brief(write_files(folder, {name: text}), BriefFiles(path=name, public=(name,)))


def brief_with_notes(folder, files):
    """As its only applicant's agents get it."""
    brief = read_brief(folder, files)
    return with_notes(brief, brief.note_files)


def codes(read):
    return [warning.code for warning in read.warnings]


def texts(read):
    return [line.text for line in read.lines]


def id_of(lines, words):
    return next(line_id for line_id, line in lines.items() if words in line.text)


def cv_of(name):
    """The sample CV as another person's, with a marker word of theirs such as `bomarker`."""
    first = name.split()[0].lower()
    theirs = CV.replace("Ada Quill", name).replace("ada@", f"{first}@").replace("/ada)", f"/{first})")
    return theirs.replace("billing systems", f"{first}marker systems")
