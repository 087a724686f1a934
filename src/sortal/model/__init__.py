"""The learnt result as frozen parts, and their file."""
