"""Matching by name and address."""
