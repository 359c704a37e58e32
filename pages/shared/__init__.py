"""What several pages use: controls, jobs, browser components and drawings."""
