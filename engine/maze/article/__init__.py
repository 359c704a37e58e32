"""The maze article: its comb, its experiment, and its figures beside ours."""
