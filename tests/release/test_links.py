"""Every URL parameter of the release still sets what it set."""

import json

import pytest

from engine.lianliankan import Recipe, Rules, generate, generate_graded
from tests.pages.charts import charts_of
from tests.pages.headless import run_page, state_of, text_of

BOARD = {"size": "6x10", "kinds": "12", "shift": "down", "outside": "false", "seed": "7"}
RULES = Rules(outside=False, shift="down")
RECIPE = Recipe(6, 10, 12, "peel", RULES)
COMB = {"tiles": 4, "guests": 50, "rule": "rct2"}


def results_of(page, query):
    """The words, figures and drawings of a page, without its controls and what it stores."""
    test = run_page(page, **query)
    assert not test.toast
    drawings = [each.proto.json for each in test.get("bidi_component")]
    return (
        text_of(test),
        [metric.value for metric in test.metric],
        [data for data in drawings if '"session"' not in data],
        charts_of(test),
    )


@pytest.mark.parametrize(
    ("page", "query", "changes"),
    [
        (
            "escape",
            COMB,
            {
                "tiles": 5,
                "guests": 51,
                "rule": "openrct2",
                "mirror": "true",
                "energy": 96,
                "seed": 5,
            },
        ),
        ("escape", COMB | {"tab": "odds"}, {"deadline": "century"}),
        ("escape", COMB | {"tab": "experiment"}, {"inside": 17}),
        ("workshop", {}, {"rule": "rct2", "capacity": 17}),
    ],
)
def test_each_parameter_of_the_maze_pages_changes_the_results(page, query, changes):
    usual = results_of(page, query)
    assert results_of(page, query) == usual
    for name, value in changes.items():
        assert results_of(page, query | {name: value}) != usual, name


def boards_drawn(test):
    data = [json.loads(component.proto.json or "{}") for component in test.get("bidi_component")]
    return [each["board"]["kinds"] for each in data if "board" in each]


def test_a_link_shows_the_board_of_its_seed():
    test = run_page("lianliankan", **BOARD, method="peel", sample=20)
    assert generate(RECIPE, 7).board.tiles.ravel().tolist() in boards_drawn(test)
    assert "from 20 boards a method" in text_of(test)


def test_a_link_with_a_difficulty_shows_the_board_of_its_seed():
    test = run_page("lianliankan", **BOARD, difficulty="hard", sample=20)
    board = generate_graded(6, 10, "hard", 7, kinds=12, rules=RULES).level.board
    assert board.tiles.ravel().tolist() in boards_drawn(test)


def test_a_link_to_the_game_deals_its_settings():
    test = run_page("play", size="6x10", difficulty="hard", shift="down", outside="false")
    attempt = state_of(test, "play").attempt
    assert (attempt.game.dealt.tiles.shape, attempt.game.rules) == ((6, 10), RULES)
    assert attempt.source.difficulty == "hard"


def test_a_link_to_a_board_opens_it():
    game = state_of(
        run_page(
            "play",
            board="1.eNqrVsovLSnOTElVskpLzClO1VEqzshMK1GyUkrJL89T0lFKyk8sSlGyio421DHSMYrViTbWMdYxjI2tBQA9mhIl",
        ),
        "play",
    ).attempt.game
    assert (game.dealt.tiles.tolist(), game.rules) == ([[1, 2, 2], [3, 3, 1]], RULES)
