"""Every URL parameter of the release still sets what it set."""

import json

import pytest

from engine.lianliankan import Recipe, Rules, generate, generate_graded
from tests.pages.headless import run_page, state_of

BOARD = {"size": "6x10", "kinds": "12", "shift": "down", "outside": "false", "seed": "7"}
RULES = Rules(outside=False, shift="down")
RECIPE = Recipe(6, 10, 12, "peel", RULES)
COMB = {"tiles": "7", "guests": "321", "rule": "rct2", "mirror": "true", "energy": "96"}


@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("escape", {**COMB, "seed": "5", "deadline": "century"}),
        ("escape", {"inside": "17"}),
        ("workshop", {"rule": "rct2", "capacity": "17"}),
        ("lianliankan", {**BOARD, "method": "peel", "difficulty": "hard", "sample": "20"}),
    ],
)
def test_each_parameter_sets_a_control(page, query):
    test = run_page(page, **query)
    controls = "slider", "select_slider", "selectbox", "number_input", "toggle", "button_group"
    values = {str(control.value).lower() for kind in controls for control in test.get(kind)}
    assert set(query.values()) <= values
    assert not test.toast


def boards_drawn(test):
    data = [json.loads(component.proto.json or "{}") for component in test.get("bidi_component")]
    return [each["board"]["kinds"] for each in data if "board" in each]


def test_a_link_shows_the_board_of_its_seed():
    test = run_page("lianliankan", **BOARD, method="peel", sample=20)
    assert generate(RECIPE, 7).board.tiles.ravel().tolist() in boards_drawn(test)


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
