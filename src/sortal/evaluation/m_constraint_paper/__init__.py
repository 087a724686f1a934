"""The experiments of Schmidt, Kemp and Tenenbaum (2006)."""
