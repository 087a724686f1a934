"""Finding a field's terms, and their variants."""
