"""Files to documents, term lists and tables."""
