"""What a player does, as the browser would send it."""

import json

from engine.lianliankan.board import Board
from engine.lianliankan.formats.puzzle import Puzzle
from pages.views.play import storage
from pages.views.play.game import act
from pages.views.play.player import Player
from pages.views.play.starting import start_boards

ROW = Board([[1, 1, 2, 2, 3, 3]])
NEWCOMER = Player()


def do(player, action, seconds=0, **details):
    return act(player, {"type": action, "game": player.in_play, "seconds": seconds, **details})


def entries(player):
    return json.loads(json.dumps(dict(storage.save(player))))


def playing(board, player=NEWCOMER):
    return start_boards(player, [Puzzle(board)])


def half_played():
    return do(playing(ROW), "pair", 9, tiles=[0, 1])


def play_on(player, moves=None, seconds=1):
    """Make good moves, to the end or so many, without asking for a hint."""
    for _ in range(moves or player.attempt.game.board.tile_count // 2):
        game = player.attempt.game
        move = game.hint()
        tiles = [int(game.origins[move[:2]]), int(game.origins[move[2:]])]
        player = do(player, "pair", seconds, tiles=tiles)
    return player
