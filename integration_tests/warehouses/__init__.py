"""BigQuery, Snowflake and Spark for the harness: a real account if one is given, else a local stand-in."""
