"""The maze article: its figures, and the studies of its comb that check and extend them."""
