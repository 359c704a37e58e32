"""`python -m deadends`: the `deadends` command. This folder is installed under that name."""

from deadends.cli import main  # type: ignore[import-not-found]

main()
