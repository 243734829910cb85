"""Ctrl-C and SIGTERM: one message, at once.

Unwinding would wait for Prefect's threads and print its tracebacks. It is not needed: whatever is finished is
already on disk, locks are the system's, and a server ends with its parent.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import copy_context
from typing import TypeVar

R = TypeVar("R")


def until_stopped(work: Callable[[], R], message: str, before_message: Callable[[], None] = lambda: None) -> R:
    """Does the work on a thread, where Prefect cannot take the signals for itself."""
    if threading.current_thread() is not threading.main_thread():
        return work()
    received: list[int] = []
    before = {
        number: signal.signal(number, lambda number, _: received.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        with ThreadPoolExecutor(1) as thread:
            result = thread.submit(copy_context().run, work)
            while not received and not result.done():
                wait([result], timeout=0.1)
            if received:
                try:
                    before_message()
                    print(message, file=sys.stderr, flush=True)
                    # No flow has started unless this has loaded, and loading it now would take seconds.
                    if say_stopped := getattr(sys.modules.get("vouched.flows.runtime.abandoned"), "say_stopped", None):
                        say_stopped()
                finally:
                    os._exit(128 + received[0])
            return result.result()
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
