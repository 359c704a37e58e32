"""Many levels at once: a campaign that follows a plan, or a pack of one recipe."""
