"""The mathematics. Needs numpy alone."""
