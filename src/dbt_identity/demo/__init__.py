"""`dbt-identity demo`: an ordinary dbt project on generated data."""
