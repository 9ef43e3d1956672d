"""Who is one person: the rules, against written cases and the solver."""
