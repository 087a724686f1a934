"""The learnt result as frozen data, the questions it answers, and its file."""
