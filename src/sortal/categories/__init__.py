"""The learners of categories and feature types."""
