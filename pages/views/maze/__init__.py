"""Views of mazes and of the guests in them."""
