"""100 applications against a model that takes 5 s a call, 32 at once: how close is the run to calls * 5 s / 32?"""

import tempfile
import time
from pathlib import Path
from typing import Any

from scripted_runs import Agent, ModelServer, distinct_answer, make_folder, query, start_run

APPLICATIONS, SECONDS, AT_ONCE = 100, 5, 32


def main() -> None:
    times: list[float] = []

    def slow(prompt: str, agent: Agent) -> Any:
        times.append(time.monotonic())
        time.sleep(SECONDS)
        return distinct_answer(prompt, agent)

    with tempfile.TemporaryDirectory() as scratch, ModelServer() as server:
        server.around_every_agent(slow)
        folder = make_folder(Path(scratch) / "folder", APPLICATIONS)
        started = time.monotonic()
        start_run(folder, server, "--top", str(APPLICATIONS), "--concurrency", str(AT_ONCE)).communicate()
        ended = time.monotonic()
        print(dict(query(folder / "results", "select status, count(*) from applications group by 1")))

    ideal = len(times) * SECONDS / AT_ONCE
    calling, after_start = times[-1] + SECONDS - times[0], ended - times[0]
    print(f"{len(times)} calls, ideally {ideal:.1f} s. Start-up took {times[0] - started:.1f} s.")
    print(f"First request to last answer: {calling:.1f} s, {calling / ideal:.2f}×")
    print(f"First request to the end, with documents and reports: {after_start:.1f} s, {after_start / ideal:.2f}×")


if __name__ == "__main__":
    main()
