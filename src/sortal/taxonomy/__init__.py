"""Broader terms, definitions and labels."""
