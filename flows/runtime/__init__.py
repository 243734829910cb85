"""What hosts Prefect: its server, what it may store, schedules and the cluster."""
