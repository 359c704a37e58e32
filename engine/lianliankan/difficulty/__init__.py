"""How hard a board is."""
