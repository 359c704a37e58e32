from engine.maze.ratings import ratings
from engine.maze.starters import blank_maze, generate_maze


def test_ratings_follow_the_tiles_and_not_the_hedges():
    assert ratings(blank_maze(5, 4)) == ratings(generate_maze(10, 2, seed=1)) == (1.5, 0.9, 0, 550)


def test_ratings_stop_rising_at_a_hundred_tiles_and_the_cost_does_not():
    assert ratings(blank_maze(20, 10)) == (2.3, 2.5, 0, 5500)
