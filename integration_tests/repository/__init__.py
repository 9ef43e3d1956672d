"""The manual, the shape of the code and the generators of sample data."""
