# MOVED
from engine.lianliankan.formats.packs import write_pack_csv as write_pack_csv
from engine.lianliankan.formats.packs import write_pack_json as write_pack_json
from engine.lianliankan.formats.plans import read_size as read_size
from engine.lianliankan.formats.puzzle import BadBoard as BadBoard
from engine.lianliankan.formats.puzzle import BoardFile as BoardFile
from engine.lianliankan.formats.puzzle import Puzzle as Puzzle
from engine.lianliankan.formats.questions import ReadOptions as ReadOptions
from engine.lianliankan.formats.reading import read_boards as read_boards
from engine.lianliankan.formats.reading import read_document as read_document
from engine.lianliankan.formats.records import read_code as read_code
from engine.lianliankan.formats.records import read_record as read_record
from engine.lianliankan.formats.records import record_of as record_of
from engine.lianliankan.formats.records import write_code as write_code
from engine.lianliankan.formats.saves import read_game as read_game
from engine.lianliankan.formats.saves import read_scores as read_scores
from engine.lianliankan.formats.saves import write_scores as write_scores
from engine.lianliankan.formats.text import write_board as write_board
