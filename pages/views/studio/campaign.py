"""The campaign on show: its plan, and the levels that have been dealt for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from engine.lianliankan.campaign import Plan, PlannedLevel, deal_level, propose_plan
from engine.lianliankan.campaign.dealing import deal_each, smoothed
from engine.lianliankan.campaign.plan import check_level_count
from engine.lianliankan.formats import write_pack_json
from engine.lianliankan.formats.plans import write_plan
from engine.lianliankan.generation.grading import GradedLevel
from engine.work import Progress
from pages.shared import jobs

USUAL_COUNT = 30
_EXAMPLE = "an example"


@dataclass(frozen=True)
class Campaign:
    plan: Plan
    source: str
    """Where the plan came from, such as "plan.csv"."""
    notes: tuple[str, ...] = ()
    pack: str = field(default="", repr=False)
    """The JSON of the pack that it was opened from, whose levels keep their own figures."""
    dealt: Mapping[PlannedLevel, GradedLevel] = field(default_factory=dict, repr=False)
    is_new: bool = True
    """Only at its first dealing may the curve be smoothed. Later, other levels stay as they are."""
    is_edited: bool = False

    @cached_property
    def csv(self) -> str:
        return write_plan(self.plan)

    @cached_property
    def levels(self) -> list[GradedLevel] | None:
        """None while some row has yet to be dealt."""
        levels = [self.dealt.get(_wordless(planned)) for planned in self.plan]
        return None if self.is_new or not all(levels) else list(filter(None, levels))

    @property
    def is_example(self) -> bool:
        return self.source == _EXAMPLE and not self.is_edited

    def with_plan(self, plan: Plan) -> "Campaign":
        return replace(self, plan=plan, is_edited=True)

    def followed_by(self, other: "Campaign") -> "Campaign":
        """The other, with the levels that are dealt already if it is this plan with changes."""
        if self.dealt.keys().isdisjoint(map(_wordless, other.plan)):
            return other
        return replace(other, pack=self.pack, dealt=self.dealt, is_new=False)

    def with_row(self, number: int, planned: PlannedLevel) -> "Campaign":
        return self.with_plan((*self.plan[: number - 1], planned, *self.plan[number:]))

    def dealt_again(self, number: int) -> "Campaign":
        """A level without targets, such as one from a pack, gets a board that plays like it."""
        planned = self.plan[number - 1]
        graded = self.dealt.get(_wordless(planned))
        if graded and planned.board and planned.clear_rate is None and planned.par_seconds is None:
            rate, par = graded.difficulty.random_clear.value, graded.difficulty.par_seconds
            planned = replace(planned, clear_rate=rate, par_seconds=par and round(par, 1))
        return self.with_row(number, planned.reseeded())

    def all_dealt(self, progress: Progress) -> "Campaign":
        """Each level is a job of its own, so an interrupted run loses none that is done."""
        plan, levels = self.plan, deal_each(self._level, self.plan, progress)
        if self.is_new:
            levels = smoothed(self._level, plan, levels, progress)
            seeds = (graded.level.seed for graded in levels)
            plan = tuple(replace(row, seed=seed) for row, seed in zip(plan, seeds, strict=True))
        dealt = dict(zip(map(_wordless, plan), levels, strict=True))
        return replace(self, plan=plan, dealt=dealt, is_new=False)

    def _level(self, planned: PlannedLevel) -> GradedLevel:
        planned = _wordless(planned)
        return self.dealt.get(planned) or jobs.result(
            ("planned level", planned), lambda progress: deal_level(planned, progress=progress)
        )


def example_campaign() -> Campaign:
    return Campaign(propose_plan(USUAL_COUNT), _EXAMPLE)


def campaign_of(levels: Sequence[GradedLevel], source: str, notes: Sequence[str] = ()) -> Campaign:
    """A pack as a plan of finished boards."""
    check_level_count(len(levels))
    plan = tuple(
        PlannedLevel(
            *level.board.tiles.shape, seed=level.seed, rules=level.rules, board=level.board
        )
        for level in (graded.level for graded in levels)
    )
    dealt = dict(zip(plan, levels, strict=True))
    return Campaign(plan, source, tuple(notes), write_pack_json(levels), dealt, is_new=False)


def _wordless(planned: PlannedLevel) -> PlannedLevel:
    """A new note calls for no new board."""
    return replace(planned, note="") if planned.note else planned
