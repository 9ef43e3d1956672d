"""The one benchmark. docs/performance.md has its method and figures."""
