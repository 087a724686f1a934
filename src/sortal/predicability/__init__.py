"""The learners of what can sensibly be said of what."""
