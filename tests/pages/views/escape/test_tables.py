import io

import pandas as pd
import pytest

from engine.maze import biased
from engine.maze.article import escape_odds, means_by_length, run_experiment
from engine.reports.times import HOUR, MINUTE
from engine.work import silent
from pages.views.escape import tables
from pages.views.escape.answer import work_out
from pages.views.escape.settings import LENGTHS, Settings

SETTINGS = Settings(length=2, mirror=False, guests=5_000, rules=("rct2",), energy=64, seed=1)


def read(table):
    return pd.read_csv(io.StringIO(table.to_csv(index=False)))


def test_the_figures_have_the_pages_tiles_and_units():
    outcome = work_out(Settings(10, False, 10, ("rct2", "openrct2"), "tiring", 1), silent)
    summary = read(tables.by_rule(outcome, tables.summary))
    assert list(summary.tiles) == [10, 10]
    assert list(summary.typical_time) == ["51 days", "7 minutes"]
    assert summary.typical_seconds[0] / 86_400 == pytest.approx(51, abs=0.5)
    curve = read(tables.by_rule(outcome, tables.share_out)).query("rule == 'openrct2'")
    halfway = curve.elapsed_seconds[curve.share_out >= 0.5].min()
    assert halfway == pytest.approx(summary.typical_seconds[1], rel=0.04)


def test_the_guests_download_as_numbers_up_to_a_limit(monkeypatch):
    outcome = work_out(SETTINGS, silent)
    guests = read(tables.by_rule(outcome, tables.guests))
    assert len(guests) == 5_000
    assert guests.steps.mean() == pytest.approx(73.0, abs=4 * 62 / 5_000**0.5)
    assert (guests.seconds / guests.steps).between(0.7, 0.8).all()
    monkeypatch.setattr(tables, "MOST_GUESTS", 100)
    assert read(tables.by_rule(outcome, tables.guests)).equals(guests[:100])


def test_the_experiment_has_its_table_and_its_settings():
    run = run_experiment(3, seed=7, energy="queued")
    table = read(tables.trials(run, 3, 7, "queued"))
    assert list(table.got_out) == [trial.escapes for trial in run]
    assert list(zip(table.low_95, table.high_95, strict=True)) == [trial.likely for trial in run]
    first = table.iloc[0]
    assert (first.tiles, first.quoted, first.guests_inside, first.seed) == (5, 14_178, 3, 7)
    assert first.energy == "queued"


def test_the_map_and_the_means_have_a_row_for_each_point():
    deadlines, rule = [MINUTE, HOUR], "left-hand"
    odds = read(tables.odds(SETTINGS, {rule: escape_odds(LENGTHS, deadlines, rule)}, deadlines))
    shares = odds.set_index(["tiles", "deadline_seconds"]).share_out
    assert (shares[1, 60], shares[100, 60], shares[100, 3_600]) == (1, 0, 1)
    rule = biased(0.25)
    (row,) = read(
        tables.lengths(SETTINGS, {rule: means_by_length([10], rule, False, "tiring")})
    ).itertuples()
    assert (row.tiles, row.bias, row.mean_steps) == (10, 0.25, pytest.approx(3987.67345761))
