"""Rules and sampled figures of boards, in words."""

from engine.intervals import Estimate
from engine.lianliankan.board import Rules


def rules_in_words(rules: Rules) -> str:
    changes = [] if rules.shift == "none" else [f"shift {rules.shift}"]
    if not rules.outside:
        changes.append("no outside")
    return f" under {' and '.join(changes)}" if changes else ""


def share_in_words(share: Estimate) -> str:
    return f"{share.value:.1%} ({share.low:.1%} to {share.high:.1%})"


def mean_in_words(mean: Estimate) -> str:
    return f"{mean.value:,.1f} ({mean.low:,.1f} to {mean.high:,.1f})"
