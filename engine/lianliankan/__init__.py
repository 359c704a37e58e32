"""Lianliankan boards: solving them, making them, and measuring how hard they are.

The names here are the public ones. The modules behind them may change.
"""

from engine.lianliankan.board import Board, Move, Rules
from engine.lianliankan.campaign.dealing import deal_campaign, deal_level
from engine.lianliankan.campaign.level_packs import level_pack
from engine.lianliankan.campaign.plan import PlannedLevel
from engine.lianliankan.campaign.proposal import propose_plan
from engine.lianliankan.difficulty.par import par_seconds
from engine.lianliankan.difficulty.risk import Difficulty, measure_difficulty
from engine.lianliankan.editing.repair import Repair, repair
from engine.lianliankan.experiments.survey import Survey, survey
from engine.lianliankan.formats.packs import write_pack_csv, write_pack_json
from engine.lianliankan.formats.plans import read_plan, write_plan
from engine.lianliankan.formats.puzzle import Puzzle
from engine.lianliankan.formats.reading import read_boards
from engine.lianliankan.formats.text import write_board
from engine.lianliankan.generation.blank import WalledInError
from engine.lianliankan.generation.generate import GaveUpError, Level, Recipe, generate, rearrange
from engine.lianliankan.generation.grading import GradedLevel, generate_graded
from engine.lianliankan.generation.shapes import SHAPES, Shape, built_in_shape
from engine.lianliankan.moves import legal_moves, play_move
from engine.lianliankan.screenshot import NoBoardError, Reading, read_screenshot
from engine.lianliankan.solver.decide import Solution, Verdict, solve

__all__ = [
    "SHAPES",
    "Board",
    "Difficulty",
    "GaveUpError",
    "GradedLevel",
    "Level",
    "Move",
    "NoBoardError",
    "PlannedLevel",
    "Puzzle",
    "Reading",
    "Recipe",
    "Repair",
    "Rules",
    "Shape",
    "Solution",
    "Survey",
    "Verdict",
    "WalledInError",
    "built_in_shape",
    "deal_campaign",
    "deal_level",
    "generate",
    "generate_graded",
    "legal_moves",
    "level_pack",
    "measure_difficulty",
    "par_seconds",
    "play_move",
    "propose_plan",
    "read_boards",
    "read_plan",
    "read_screenshot",
    "rearrange",
    "repair",
    "solve",
    "survey",
    "write_board",
    "write_pack_csv",
    "write_pack_json",
    "write_plan",
]
