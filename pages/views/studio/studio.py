"""All that a maker has in the studio: one level and one campaign."""

from dataclasses import dataclass, field, replace

import numpy as np

from engine.lianliankan.editing.draft import Draft
from pages.views.studio.campaign import Campaign
from pages.views.studio.level import History, Level, OpenFile
from pages.views.studio.picture_state import ToRead

MOST_CAMPAIGN_UNDOS = 20

_EXAMPLE = np.array(
    [
        [0, 1, 2, 0, 0, 3, 4, 0],
        [5, 6, 3, 7, 8, 2, 6, 1],
        [4, 8, -1, 5, 1, -1, 7, 3],
        [0, 8, 2, 6, 4, 8, 6, 0],
        [0, 0, 9, 3, 2, 9, 0, 0],
        [0, 0, 0, 1, 4, 0, 0, 0],
    ]
)


@dataclass(frozen=True)
class Studio:
    history: History = field(default_factory=lambda: History(Level(Draft(_EXAMPLE), "an example")))
    start: str | None = None
    """The way of starting a level whose panel is open."""
    is_editing: bool = False
    is_checking: bool = False
    """Whether a level from a screenshot is shown as its reading, over the picture."""
    to_read: ToRead | None = None
    campaign: Campaign | None = None
    earlier_campaigns: tuple[Campaign, ...] = ()
    campaign_file: OpenFile | None = None
    """A plan or a pack that is being opened."""
    campaign_starts: int = 0
    """How often a campaign was proposed or opened."""
    chosen: int = 1
    """The campaign's level that is picked out, from 1."""
    par_scale: float = 1.0

    @property
    def level(self) -> Level:
        return self.history.present

    def showing(self, level: Level) -> "Studio":
        """Another board comes with its solution in view, unless it has yet to be finished."""
        return replace(self, history=self.history.then(level), is_editing=level.puzzle is None)

    def with_draft(self, draft: Draft) -> "Studio":
        history = self.history.then(self.level.edited(draft))
        return replace(self, history=history, is_editing=self.is_editing or not self.level.puzzle)

    def with_campaign(self, campaign: Campaign) -> "Studio":
        earlier = (*self.earlier_campaigns, *filter(None, [self.campaign]))
        return replace(self, campaign=campaign, earlier_campaigns=earlier[-MOST_CAMPAIGN_UNDOS:])

    def campaign_undone(self) -> "Studio":
        *earlier, campaign = self.earlier_campaigns or (self.campaign,)
        return replace(self, campaign=campaign, earlier_campaigns=tuple(earlier))
