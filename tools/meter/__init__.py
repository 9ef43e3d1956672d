"""Estimates the bytes that BigQuery would bill, for statements that run on its emulator."""
