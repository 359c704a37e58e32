"""Many levels at once: a campaign that follows a plan, or a pack of one recipe."""

from engine.lianliankan.campaign.dealing import deal_campaign, deal_level
from engine.lianliankan.campaign.plan import Plan, PlannedLevel
from engine.lianliankan.campaign.proposal import propose_plan

__all__ = ["Plan", "PlannedLevel", "deal_campaign", "deal_level", "propose_plan"]
