"""Files to tables, one format a file."""
