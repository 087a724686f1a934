"""Finding the rows of a table that make no sense, and the blanks that are worth filling."""
