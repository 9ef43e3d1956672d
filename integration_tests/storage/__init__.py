"""What is kept from run to run, and what is erased."""
