"""What the search over pairings has learnt.

A *lesson* is a list of pairs of which every solution has at least one. A pair is *banned* if
choosing it would exclude all that is left of a lesson. Each lesson *watches* one of its pairs that
is not excluded, and is looked at only when a choice may exclude that pair.
"""

from engine.jit.kernels import inline_kernel, lean_kernel
from engine.lianliankan.core.position import Position
from engine.lianliankan.solver.choices import choose, is_excluded, other_two, release
from engine.lianliankan.solver.memory import MAX_LESSONS, MAX_PAIRS, SLOTS, Memory

FIRST_ROOM = 300
NO_LESSON = -1


@inline_kernel
def forget(memory: Memory, position: Position, room: int) -> None:
    memory.lessons = memory.drafted = memory.begin[0] = 0
    memory.room = room
    for tile in range(position.count):
        memory.watcher[tile] = NO_LESSON


@inline_kernel
def pair_at(memory: Memory, at: int) -> tuple[int, int]:
    return memory.pairs[at] >> 12 & 4095, memory.pairs[at] & 4095


@lean_kernel
def banned_by(memory: Memory, position: Position, tile: int, other: int) -> int:
    """The lesson that bans a pair which is not excluded, or NO_LESSON: then it may be chosen."""
    if memory.lessons == 0 or memory.partner[tile] == other:
        return NO_LESSON
    choose(memory, position, tile, other)
    first, end, ban = position.first[tile], position.end[tile], NO_LESSON
    for watched in range(first + 1, end):
        # In a kind of four, each watched pair has the first tile, so the chosen one is known.
        if ban == NO_LESSON and (end - first != 4 or memory.partner[first] != watched):
            ban = _move_watches(memory, position, watched)
    release(memory, position, tile, other)
    return ban


@inline_kernel
def _move_watches(memory: Memory, position: Position, watched: int) -> int:
    """Have the lessons at one tile watch open pairs, up to the first lesson that has none."""
    lesson: int = memory.watcher[watched]
    memory.watcher[watched] = NO_LESSON
    while lesson != NO_LESSON and _watch_an_open_pair(memory, position, lesson):
        following = memory.next_watcher[lesson]
        _enlist(memory, lesson)
        lesson = following
    if lesson != NO_LESSON:
        _put_first(memory, watched, lesson)
    return lesson


@inline_kernel
def _put_first(memory: Memory, watched: int, lesson: int) -> None:
    """Put a lesson, and those after it, back at a tile. Its ban will soon be asked for again."""
    stayed, memory.watcher[watched] = memory.watcher[watched], lesson
    while stayed != NO_LESSON:
        following = memory.next_watcher[stayed]
        memory.next_watcher[stayed] = memory.next_watcher[lesson]
        memory.next_watcher[lesson], stayed = stayed, following


@inline_kernel
def _watch_an_open_pair(memory: Memory, position: Position, lesson: int) -> bool:
    """Bring a pair that is not excluded to the front of a lesson, if it has one."""
    front = memory.begin[lesson]
    for at in range(front, memory.begin[lesson + 1]):
        position.steps += 1
        tile, other = pair_at(memory, at)
        if not is_excluded(memory, tile, other):
            memory.pairs[front], memory.pairs[at] = memory.pairs[at], memory.pairs[front]
            return True
    return False


@inline_kernel
def _enlist(memory: Memory, lesson: int) -> None:
    _, watched = pair_at(memory, memory.begin[lesson])
    memory.next_watcher[lesson] = memory.watcher[watched]
    memory.watcher[watched] = lesson


@lean_kernel
def draft(memory: Memory, position: Position, tile: int, other: int) -> None:
    """Add a pair to the next lesson, unless it is there already. A rare repeat does no harm."""
    third, fourth = other_two(position, tile, other)
    pair = min(tile << 12 | other, other << 12 | tile, third << 12 | fourth, fourth << 12 | third)
    slot = (pair + 61 * (pair >> 12)) & (SLOTS - 1)
    at = memory.last_drafted[slot]
    known = memory.begin[memory.lessons] <= at < memory.drafted and memory.pairs[at] == pair
    if not known and memory.drafted < MAX_PAIRS:
        memory.pairs[memory.drafted], memory.last_drafted[slot] = pair, memory.drafted
        memory.drafted += 1


@lean_kernel
def learn(memory: Memory, position: Position) -> None:
    """Keep the draft as a lesson. A full memory starts afresh, which loses time but no truth."""
    if memory.drafted == MAX_PAIRS or memory.lessons == MAX_LESSONS:
        forget(memory, position, memory.room)
        return
    _keep_draft(memory)
    if memory.lessons == memory.room:
        _drop_long_lessons(memory, position)


@inline_kernel
def _keep_draft(memory: Memory) -> None:
    _enlist(memory, memory.lessons)
    memory.lessons += 1
    memory.begin[memory.lessons] = memory.drafted


@inline_kernel
def _drop_long_lessons(memory: Memory, position: Position) -> None:
    """A long lesson seldom bans anything, but must be watched. The newest stay, and room grows."""
    lessons, begin = memory.lessons, 0
    longest = memory.drafted * 9 // (10 * lessons)
    forget(memory, position, lessons + lessons // 10)
    for lesson in range(lessons):
        end = memory.begin[lesson + 1]
        if end - begin <= longest or lesson > lessons * 7 // 8:
            for at in range(begin, end):
                memory.pairs[memory.drafted] = memory.pairs[at]
                memory.drafted += 1
            _keep_draft(memory)
        begin = end
