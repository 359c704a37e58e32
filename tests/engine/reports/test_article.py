from engine.maze.article import means_up_to_the_park
from engine.maze.rules import GAMES
from engine.reports.article import claims, why_wrong


def test_only_the_whole_park_figures_are_wrong():
    means = {rule: means_up_to_the_park(rule) for rule in GAMES}
    *others, clockwise, even = claims(means)
    assert [claim.verdict[:5] for claim in others] == ["Right"] * 4 + ["Close"] * 5
    assert clockwise.verdict.startswith("Wrong")
    assert even.verdict.startswith("Wrong")
    assert 2_800 < even.log10_ratio < 2_834
    assert "true factor is 1.400" in why_wrong("rct2", means["rct2"])
    assert "to the power 2.0" in why_wrong("openrct2", means["openrct2"])
