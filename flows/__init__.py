"""Prefect flows: what runs, in what order and how many at once.

Prefect reads its settings when it is first imported, so the defaults are set here.
"""

import os

# A worker imports Prefect before it imports a flow, so prefect.yaml repeats these.
CLIENT_DEFAULTS = {
    "DO_NOT_TRACK": "1",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
}

SERVER_DEFAULTS = {
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    # For a flow that is called from Python with no server. A busy machine needs longer than Prefect's 20 s.
    "PREFECT_SERVER_EPHEMERAL_ENABLED": "true",
    "PREFECT_SERVER_EPHEMERAL_STARTUP_TIMEOUT_SECONDS": "120",
    # With Prefect's own values the server loses task runs in a large batch.
    "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_BATCH_SIZE": "200",
    "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_FLUSH_INTERVAL": "1",
    "PREFECT_SERVER_SERVICES_EVENT_PERSISTER_BATCH_SIZE": "200",
    # A lease in memory is lost with the server, and then its deployment's one slot is never given back.
    "PREFECT_SERVER_CONCURRENCY_LEASE_STORAGE": "prefect.server.concurrency.lease_storage.filesystem",
}

for name, value in (CLIENT_DEFAULTS | SERVER_DEFAULTS).items():
    os.environ.setdefault(name, value)
