"""From the tables in which a user corrects a model to the pins that it stores."""
