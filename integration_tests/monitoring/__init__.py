"""The health tables and the findings."""
