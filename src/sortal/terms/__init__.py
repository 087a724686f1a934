"""Term discovery, variants, broader terms and labels."""
