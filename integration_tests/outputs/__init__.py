"""What users read and run after a build."""
