"""The results folder, its append-only record and the database built from it."""
