# MOVED
from engine.lianliankan.campaign.dealing import deal_campaign as deal_campaign
from engine.lianliankan.campaign.dealing import deal_level as deal_level
from engine.lianliankan.campaign.plan import PlannedLevel as PlannedLevel
from engine.lianliankan.campaign.proposal import propose_plan as propose_plan
