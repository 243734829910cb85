"""How reading time and memory grow with a PDF's length. Run: uv run python benchmarks/reading.py"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from pypdf import PdfWriter

SAMPLE = Path(__file__).parent.parent / "data/example/jobs/frostholm-foods-cold-storage-supervisor.pdf"
PAGE_COUNTS = (5, 50, 500)


def measure(file: Path) -> None:
    """Prints processor seconds, and the megabytes by which the peak grew, after a first read has loaded the code."""
    from vouched.schemas.folder import BriefFiles
    from vouched.tasks.understand.brief import read_brief

    def read(path: Path) -> None:
        read_brief(path.parent, BriefFiles(path=path.name, public=(path.name,)))

    def peak() -> float:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)

    read(SAMPLE)
    before, start = peak(), time.process_time()
    read(file)
    print(f"{time.process_time() - start:7.2f} {peak() - before:9.0f} {peak():8.0f}")


def main() -> None:
    print("pages seconds  MB added  MB peak")
    with tempfile.TemporaryDirectory() as folder:
        for pages in PAGE_COUNTS:
            writer = PdfWriter(clone_from=SAMPLE)
            for _ in range(pages - 1):
                writer.add_page(writer.pages[0])
            writer.write(file := Path(folder) / f"{pages}.pdf")
            print(f"{pages:5}", end=" ", flush=True)
            subprocess.run([sys.executable, __file__, file], check=True)


if __name__ == "__main__":
    measure(Path(sys.argv[1])) if sys.argv[1:] else main()
