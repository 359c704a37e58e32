"""The player's state, and where each action from the browser (play.js) goes."""

from dataclasses import replace

from pages.shared.state import Action, KeptState
from pages.views.play import storage
from pages.views.play.address import read_day, read_settings
from pages.views.play.game_actions import act_on_game
from pages.views.play.starting import deal, start_daily, start_level
from pages.views.play.state import Player


def act(player: Player, action: Action) -> Player:
    player = replace(player, upright=action.get("upright", player.upright))
    match action["type"]:
        case "deal":
            return deal(player, read_settings(action["settings"]))
        case "daily":
            return start_daily(player, read_day(action["day"]))
        case "level":
            return start_level(player, action["level"], action["pack"])
        case "resume":
            game = player.by_id(action["id"])
            return player.playing(game) if game else player
        case "discard":
            return player.discarding(action["id"])
        case "options":
            return replace(player, options=replace(player.options, **action["options"]))
        case "open-file":
            return replace(player, is_opening_file=True)
        case "catch-up":
            return storage.caught_up(player, action["entries"])
    return act_on_game(player, action)


PLAYER = KeptState(
    "play",
    Player,
    act=act,
    save=storage.save,
    restore=storage.restore,
    older_keys=(storage.FIRST_RELEASE_KEY,),
)
