"""How often monitoring catches a bug, and how often it cries wolf."""
