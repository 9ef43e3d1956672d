# None, on purpose. A hub dependency would make every install need the hub, `local:` too, and could
# clash with the version that your project pins. dbt's own cross-database macros are enough.
packages: []
