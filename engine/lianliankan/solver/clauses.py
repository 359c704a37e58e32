"""Learnt clauses, and propagation by watched literals.

Given the clause "A1-A3 or B1-B2", once B1-B2 is false, A1-A2 can't be played: it would make the
whole clause false. That clause is the *reason* against A1-A2. Each clause *watches* one literal
that is not false, and is looked at only when a decision may falsify that one.
"""

from engine.jit.kernels import inline_kernel, lean_kernel
from engine.lianliankan.core.position import Position
from engine.lianliankan.solver.decisions import assign, is_false, other_two, unassign
from engine.lianliankan.solver.formula import HASH_SLOTS, MAX_CLAUSES, MAX_LITERALS, Formula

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


@lean_kernel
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


@lean_kernel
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


@lean_kernel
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
