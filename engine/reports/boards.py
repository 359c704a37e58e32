"""Rules and sampled figures of boards, in words."""

from engine.lianliankan.board import Rules
from engine.reports.words import mean_with_interval, share_with_interval


def rules_in_words(rules: Rules) -> str:
    changes = [] if rules.shift == "none" else [f"shift {rules.shift}"]
    if not rules.outside:
        changes.append("no outside")
    return f" under {' and '.join(changes)}" if changes else ""


# TEMPORARY names
share_in_words, mean_in_words = share_with_interval, mean_with_interval
