"""The formula of the CDCL search: which copies are partners, and the learnt clauses.

To assign the literal A1-A2 makes every other literal with A1 or A2 *false*, such as A1-A3. In a
kind of four it also implies A3-A4, so the two count as one literal.

Given the clause "A1-A3 or B1-B2", once B1-B2 is false, A1-A2 can't be played: it would make the
whole clause false. That clause is the *reason* against A1-A2. Each clause *watches* one literal
that is not false, and is looked at only when a decision may falsify that one.
"""

import numpy as np

from engine.jit.kernels import inline_kernel, kernel
from engine.jit.records import Record, array, integer
from engine.lianliankan.core.position import MAX_TILES, NO_TILE, Position

MAX_CLAUSES = 2**16
MAX_LITERALS = 2**21
HASH_SLOTS = 2**12


class Formula(Record):
    """The *conflict clause* is the one being worked out. It lies after the last learnt clause."""

    partner = array(np.int64, MAX_TILES)  # the assignment: by tile, its partner or NO_TILE
    clauses = integer()  # how many have been learnt
    max_learnts = integer()  # at so many, the long ones are dropped
    literals = array(np.int32, MAX_LITERALS)  # those of every clause, one clause after another
    begin = array(np.int64, MAX_CLAUSES + 1)  # by clause: its first literal, which it watches
    conflict_end = integer()  # where the conflict clause ends in `literals`
    watcher = array(np.int64, MAX_TILES)  # by tile: a clause whose watched literal ends with it
    next_watcher = array(np.int64, MAX_CLAUSES)  # by clause: the next in that tile's list
    last_added = array(np.int64, HASH_SLOTS)  # by the hash of a literal: its place in `literals`


@inline_kernel
def other_two(position: Position, tile: int, other: int) -> tuple[int, int]:
    """In a kind of four, the pair that goes with this one. In any other kind, the pair itself."""
    first = position.first[tile]
    if position.end[tile] - first != 4:
        return tile, other
    flip = 2 if (tile - first) ^ (other - first) == 1 else 1
    return first + ((tile - first) ^ flip), first + ((other - first) ^ flip)


@inline_kernel
def assign(formula: Formula, position: Position, tile: int, other: int) -> None:
    third, fourth = other_two(position, tile, other)
    partner = formula.partner
    partner[tile], partner[other], partner[third], partner[fourth] = other, tile, fourth, third


@inline_kernel
def unassign(formula: Formula, position: Position, tile: int, other: int) -> None:
    third, fourth = other_two(position, tile, other)
    partner = formula.partner
    partner[tile] = partner[other] = partner[third] = partner[fourth] = NO_TILE


@inline_kernel
def unassign_all(formula: Formula, position: Position) -> None:
    for tile in range(position.count):
        formula.partner[tile] = NO_TILE


@inline_kernel
def is_false(formula: Formula, tile: int, other: int) -> bool:
    partner = formula.partner
    return bool((partner[tile] != other) & (max(partner[tile], partner[other]) != NO_TILE))


@inline_kernel
def would_falsify(position: Position, tile: int, other: int, one: int, two: int) -> bool:
    """Whether to assign (tile, other) would by itself make (one, two) false."""
    third, fourth = other_two(position, tile, other)
    return _share_one_tile(one, two, tile, other) or _share_one_tile(one, two, third, fourth)


@inline_kernel
def _share_one_tile(one: int, two: int, tile: int, other: int) -> bool:
    return ((one == tile) | (one == other)) != ((two == tile) | (two == other))


FIRST_MAX_LEARNTS = 300
"""Few boards need more clauses, so most never pay for a reduction."""
NO_CLAUSE = -1
_BITS = 12
"""A literal is two tiles in one number, the lower first. So many bits hold any of MAX_TILES."""
_MASK = 2**_BITS - 1
_STRIDE = 61  # a prime, to spread the literals of one kind over the hash slots


@inline_kernel
def clear_clauses(formula: Formula, position: Position, max_learnts: int) -> None:
    formula.clauses = formula.conflict_end = formula.begin[0] = 0
    formula.max_learnts = max_learnts
    for tile in range(position.count):
        formula.watcher[tile] = NO_CLAUSE


@inline_kernel
def _literal(tile: int, other: int) -> int:
    return min(tile, other) << _BITS | max(tile, other)


@inline_kernel
def literal_at(formula: Formula, at: int) -> tuple[int, int]:
    return formula.literals[at] >> _BITS & _MASK, formula.literals[at] & _MASK


@kernel
def reason_against(formula: Formula, position: Position, tile: int, other: int) -> int:
    """A clause that forbids a literal which is not yet false, or NO_CLAUSE if it is allowed."""
    if formula.clauses == 0 or formula.partner[tile] == other:
        return NO_CLAUSE
    assign(formula, position, tile, other)
    first, end, reason = position.first[tile], position.end[tile], NO_CLAUSE
    for watched in range(first + 1, end):
        # In a kind of four, each watched literal has the first tile, so the true one is known.
        if reason == NO_CLAUSE and (end - first != 4 or formula.partner[first] != watched):
            reason = _move_watches(formula, position, watched)
    unassign(formula, position, tile, other)
    return reason


@inline_kernel
def _move_watches(formula: Formula, position: Position, watched: int) -> int:
    """Give each clause in a tile's list a new watch, and return the first that has none."""
    clause: int = formula.watcher[watched]
    formula.watcher[watched] = NO_CLAUSE
    while clause != NO_CLAUSE and _find_watch(formula, position, clause):
        following = formula.next_watcher[clause]
        _attach(formula, clause)
        clause = following
    if clause != NO_CLAUSE:
        _put_first(formula, watched, clause)
    return clause


@inline_kernel
def _put_first(formula: Formula, watched: int, clause: int) -> None:
    """Put a clause, and those after it, back at a tile. It will soon be a reason again."""
    stayed, formula.watcher[watched] = formula.watcher[watched], clause
    while stayed != NO_CLAUSE:
        following = formula.next_watcher[stayed]
        formula.next_watcher[stayed] = formula.next_watcher[clause]
        formula.next_watcher[clause], stayed = stayed, following


@inline_kernel
def _find_watch(formula: Formula, position: Position, clause: int) -> bool:
    """Bring a literal that is not false to the front of a clause, if it has one."""
    front, literals = formula.begin[clause], formula.literals
    for at in range(front, formula.begin[clause + 1]):
        position.steps += 1
        tile, other = literal_at(formula, at)
        if not is_false(formula, tile, other):
            literals[front], literals[at] = literals[at], literals[front]
            return True
    return False


@inline_kernel
def _attach(formula: Formula, clause: int) -> None:
    _, watched = literal_at(formula, formula.begin[clause])
    formula.next_watcher[clause] = formula.watcher[watched]
    formula.watcher[watched] = clause


@kernel
def add_to_conflict(formula: Formula, position: Position, tile: int, other: int) -> None:
    """Add a literal to the conflict clause, unless it is there. A rare repeat does no harm."""
    third, fourth = other_two(position, tile, other)
    literal = min(_literal(tile, other), _literal(third, fourth))
    slot = (literal + _STRIDE * (literal >> _BITS)) & (HASH_SLOTS - 1)
    at, end = formula.last_added[slot], formula.conflict_end
    known = formula.begin[formula.clauses] <= at < end and formula.literals[at] == literal
    if not known and end < MAX_LITERALS:
        formula.literals[end], formula.last_added[slot] = literal, end
        formula.conflict_end += 1


@kernel
def learn(formula: Formula, position: Position) -> None:
    """Keep the conflict clause. A full formula is cleared, which loses time but no truth."""
    if formula.conflict_end == MAX_LITERALS or formula.clauses == MAX_CLAUSES:
        clear_clauses(formula, position, formula.max_learnts)
        return
    _keep_conflict(formula)
    if formula.clauses == formula.max_learnts:
        _reduce_clauses(formula, position)


@inline_kernel
def _keep_conflict(formula: Formula) -> None:
    _attach(formula, formula.clauses)
    formula.clauses += 1
    formula.begin[formula.clauses] = formula.conflict_end


@inline_kernel
def _reduce_clauses(formula: Formula, position: Position) -> None:
    """Drop the long clauses, which are seldom reasons but must be watched.

    A clause stays if it has at most 9/10 of the mean length, or is among the newest eighth. The
    next reduction comes at a tenth more clauses, so that any proof fits in the end.
    """
    clauses, begin = formula.clauses, 0
    longest = formula.conflict_end * 9 // (10 * clauses)
    clear_clauses(formula, position, clauses + clauses // 10)
    for clause in range(clauses):
        end = formula.begin[clause + 1]
        if end - begin <= longest or clause > clauses * 7 // 8:
            for at in range(begin, end):
                formula.literals[formula.conflict_end] = formula.literals[at]
                formula.conflict_end += 1
            _keep_conflict(formula)
        begin = end
