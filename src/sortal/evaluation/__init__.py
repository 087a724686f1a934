"""Scores, intrusion studies and the papers' experiments."""
