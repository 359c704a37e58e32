"""A folder for each page: its state, its sections and its JavaScript."""
