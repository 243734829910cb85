"""Runs under kill -9, and against a model that fails 30% of its requests. Exits with 1 if anything is lost.

python benchmarks/failures.py kills|faults [SEED]
"""

import random
import sys
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path
from typing import Any

from scripted_runs import Agent, ModelServer, distinct_answer, make_folder, query, start_run

from tests.model_server import Refusal

KILLS, AT_ONCE = 20, 4
FAULTS = ("rate_limited", "server_error", "timeout", "bad_json")
TIME_LIMIT = 3


def kills(folder: Path, server: ModelServer, chance: random.Random) -> dict[str, bool]:
    """Half of the kills come soon after a request, and the rest at any moment of a run."""
    requested = threading.Event()

    def answer(prompt: str, agent: Agent) -> Any:
        requested.set()
        time.sleep(chance.uniform(0.2, 0.6))
        return distinct_answer(prompt, agent)

    server.around_every_agent(answer)
    results, flags = make_folder(folder, 50) / "results", ("--top", "50", "--concurrency", str(AT_ONCE))
    killed = 0
    finished: set[tuple[Any, ...]] = set()
    cost, is_kept, longest = 0.0, True, 30.0
    while killed < KILLS:
        requested.clear()
        run, started = start_run(folder, server, *flags), time.monotonic()
        if killed % 2:
            time.sleep(chance.uniform(0, longest))
        else:
            requested.wait(longest * 3 if not killed else longest)
            time.sleep(chance.uniform(0, 3))
            longest = time.monotonic() - started + 3
        if run.poll() is not None:
            longest = time.monotonic() - started
            continue
        run.kill()
        killed += 1
        run.wait()
        now = set(query(results, "select application_id, run_id from applications where status = 'tailored'"))
        [(cost_now,)] = query(results, "select coalesce(sum(cost_usd), 0) from calls")
        is_kept &= finished <= now and cost_now >= cost - 1e-9
        finished, cost = now, cost_now
        print(f"kill {killed}: {len(server.requests)} requests, {len(finished)} finished", flush=True)
    last = start_run(folder, server, *flags)
    last.communicate()

    outcomes = dict(query(results, "select outcome, count(*) from calls group by 1"))
    print(f"The server saw {len(server.requests)} requests. calls has {outcomes}.")
    questions = len({request.prompt for request in server.requests})
    print(f"They were for {questions} different questions.")
    return {
        "no finished application or recorded cost was lost": is_kept,
        "the last run completed all 50": last.returncode == 0
        and len(list(results.glob("applications/*/cv.pdf"))) == 50,
        "no answer that arrived was asked for again": outcomes["ok"] == questions,
        "no more were cut short than can be in flight": outcomes.get("interrupted", 0) <= KILLS * AT_ONCE,
        "every request has a row": len(server.requests) <= sum(outcomes.values()),
    }


def faults(folder: Path, server: ModelServer, chance: random.Random) -> dict[str, bool]:
    served: Counter[str] = Counter()
    lock = threading.Lock()

    def answer(prompt: str, agent: Agent) -> Any:
        with lock:
            kind = chance.choice(FAULTS) if chance.random() < 0.3 else "ok"
            served[kind] += 1
        time.sleep(TIME_LIMIT + 1 if kind == "timeout" else 0.1)
        replies = {"rate_limited": Refusal(429), "server_error": Refusal(500), "bad_json": '{"cut": ['}
        return replies.get(kind) or distinct_answer(prompt, agent)

    server.around_every_agent(answer)
    results = make_folder(folder, 40) / "results"
    print(start_run(folder, server, "--top", "40", "--timeout", str(TIME_LIMIT)).communicate()[0][-1500:])
    outcomes = dict(query(results, "select outcome, count(*) from calls group by 1"))
    states = dict(query(results, "select status || coalesce(': ' || error, ''), count(*) from applications group by 1"))
    print(f"The server gave {dict(served)}.\ncalls has {outcomes}.\n{states}")
    served["ok"] += served.pop("bad_json", 0)  # An answer, and paid for.
    return {
        "each application is finished or has its cause": all(s.startswith(("tailored", "failed: ")) for s in states),
        "calls agrees with the server": outcomes == served,
    }


def main() -> int:
    trial = {"kills": kills, "faults": faults}[sys.argv[1]]
    with tempfile.TemporaryDirectory() as scratch, ModelServer() as server:
        checks = trial(Path(scratch) / "folder", server, random.Random(int(sys.argv[2]) if sys.argv[2:] else 1))
    for name, holds in checks.items():
        print("yes" if holds else "NO ", name)
    return 0 if all(checks.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
