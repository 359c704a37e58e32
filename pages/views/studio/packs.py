"""The tab that makes a level pack."""

from functools import partial

import streamlit as st

from engine.lianliankan.campaign.level_packs import RISING, level_pack
from engine.lianliankan.formats import write_pack_csv, write_pack_json
from engine.text import counted
from pages.shared import jobs
from pages.shared.board.settings import Settings
from pages.shared.controls import download, linked_choice, linked_number
from pages.views.boards import tables

MOST_LEVELS = 500


def level_packs(settings: Settings) -> None:
    st.markdown(
        "Different boards in rising difficulty, each with its rules, seed, solution and figures. "
        "Size, kinds, rules and seed are those at the top of the page."
    )
    chosen = f"All {settings.band}" if settings.band else f"All by {settings.recipe.method}"
    with st.container(horizontal=True):
        counts = range(1, MOST_LEVELS + 1)
        count = linked_number(st.number_input, "Levels", "levels", counts, 8, width=160)
        labels = {RISING: "From easy to expert", "same": chosen}
        spread = linked_choice(st.selectbox, "Spread", "spread", labels, RISING, width=220)
    band = RISING if spread == RISING else settings.band
    arguments = settings.recipe, count, settings.seed
    levels = jobs.run(
        ("packs", *arguments, band),
        "Making the levels",
        lambda progress: level_pack(*arguments, band=band, progress=progress),
    )
    if missed := sum(not graded.reached for graded in levels):
        st.warning(
            f"For {counted(missed, 'level')} the difficulty was out of reach with these "
            "settings, so the nearest board is given.",
            icon=":material/near_me:",
        )
    with st.container(horizontal=True):
        download("Pack as JSON", "lianliankan-pack.json", partial(write_pack_json, levels))
        download("Pack as CSV", "lianliankan-pack.csv", partial(write_pack_csv, levels))
    table = tables.levels_in_words(levels)
    st.table(table, hide_index=True, border="horizontal", height="content" if count <= 12 else 480)
    st.caption(
        "Sampled, with 95% intervals. A pack opens again under *Your own board*. "
        "For a larger one, use `deadends generate`."
    )
