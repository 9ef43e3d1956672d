"""From installing the package to its first build."""
