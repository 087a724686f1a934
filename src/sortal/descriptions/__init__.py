"""What describes each term: its features, its senses, and how alike it is to others."""
