"""The work, a subpackage per stage: plain functions that run without Prefect."""
