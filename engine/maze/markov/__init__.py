"""A maze as a Markov chain: its exact figures, its sampled walks, and the game's clock."""
