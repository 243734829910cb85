"""Prefect flows: what runs, in what order and how many at once.

Prefect reads its settings when it is first imported, so the defaults are set here.
"""

import os

DEFAULTS = {
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
    # Used only when no server is named. A busy machine needs longer than Prefect's 20 s to start one.
    "PREFECT_SERVER_EPHEMERAL_ENABLED": "true",
    "PREFECT_SERVER_EPHEMERAL_STARTUP_TIMEOUT_SECONDS": "120",
    # With Prefect's own values the server loses task runs in a large batch.
    "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_BATCH_SIZE": "200",
    "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_FLUSH_INTERVAL": "1",
}

for name, value in DEFAULTS.items():
    os.environ.setdefault(name, value)
