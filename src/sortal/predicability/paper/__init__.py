"""The M constraint as Schmidt, Kemp and Tenenbaum (2006) give it, with their baselines."""
