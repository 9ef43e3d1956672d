"""`dbt-identity report`: reads the package's results through dbt and draws them in one HTML file."""
