"""Read a table of your own results, and report on it."""
