"""What a maze does to its guests in the player's game, and what the game makes of it."""

import math

import streamlit as st

from engine.maze import Analysis, Maze
from engine.maze.markov.clock import TICKS_A_SECOND, UNHAPPY_TICKS, WANT_OUT_TICKS
from engine.maze.ratings import MOST_SCENERY_BONUS, ratings
from engine.reports import words
from engine.reports.mazes import basis, share_of_guests, size_in_words
from engine.reports.times import HOUR, real_time
from engine.text import counted
from pages.shared.components import mount_hidden
from pages.shared.controls import linked_tabs
from pages.shared.feedback import as_text
from pages.shared.maze.charts import share_out_chart
from pages.shared.maze.drawing import overlay_data, show_guests
from pages.shared.style import show_chart
from pages.views.workshop.projects import Project

_TABS = {"figures": "Figures", "guests": "Guests walking", "time": "Over time"}
_MOST_TINT = 75  # percent; hedges must stand out, or they are hard to aim at


def show_name(project: Project) -> None:
    copy = project.copy
    about = size_in_words(copy.maze)
    if copy.found.capacity:
        about += f", holds {copy.found.capacity}"
    st.subheader(f"{as_text(project.name_of(copy))} :gray[:small[{about}]]", anchor=False)


def in_words(analysis: Analysis, as_opened: Analysis | None) -> str:
    """The page's answer. `as_opened` is the maze before its edits, if it has any."""
    if analysis.status == "traps":
        trapped = _share(1 - analysis.escape_probability, analysis).capitalize()
        return (
            f"**{trapped}** of guests never get out of this maze, however long they keep walking."
        )
    share, before = share_want_out(analysis), share_want_out(as_opened or analysis)
    was = f" (it was {before})" if before != share else ""
    return (
        f"**{share.capitalize()}** of guests{was} get so lost that they think "
        f"“I want to get out”. A typical guest needs **{_time_by(analysis, 0.5)}**."
    )


def share_want_out(analysis: Analysis) -> str:
    return _share(analysis.share_want_out, analysis)


def mean_time(analysis: Analysis) -> str:
    ticks = analysis.log10_mean_ticks
    return "Endless" if ticks is None else real_time(ticks)


def shortest_route(analysis: Analysis) -> str:
    return counted(analysis.route_steps, "step") if analysis.route_steps else "None"


def show_heat(analysis: Analysis, shut_in: list[int]) -> None:
    """Colour the editor's maze by where guests spend their steps, and say what the marks mean."""
    overlay = overlay_data(analysis)
    heat = (_MOST_TINT * analysis.heat // analysis.heat.max()).tolist()
    key = []
    if overlay["route"]:
        key.append("The stronger the colour, the more time guests spend there.")
    if overlay["trapped"]:
        key.append("A guest on a cross never gets out.")
    if shut_in := sorted(set(shut_in) - set(overlay["trapped"])):
        key.append(":red[**Red rings: a guest who stands there in your park is shut in.**]")
    if set(overlay["unreached"]) - set(shut_in):
        key.append("No guest can reach the grey paths.")
    st.caption(" ".join(key))
    overlay |= {"heat": heat, "route": [], "shutIn": shut_in, "id": str(hash(analysis.maze))}
    mount_hidden("views/workshop/editor.js", "heat", overlay)


def show(analysis: Analysis, capacity: int) -> None:
    tabs = linked_tabs("workshop_tab", _TABS)
    with tabs["figures"]:
        guests, ride = st.columns([7, 4], border=True)
        with guests:
            _guest_figures(analysis, capacity)
        with ride:
            _ratings(analysis.maze)
    if tabs["guests"].open:
        with tabs["guests"]:
            show_guests([analysis], key="guests")
    if tabs["time"].open:
        with tabs["time"]:
            _over_time(analysis)


def _guest_figures(analysis: Analysis, capacity: int) -> None:
    patience = words.duration(UNHAPPY_TICKS / TICKS_A_SECOND)
    typical = "Half of the guests are out by then."
    queue = f"In a real hour, with {capacity} inside and a queue that never runs dry."
    unhappy = f"Guests start to lose happiness after {patience} inside."
    with st.container(key="metrics_of_guests"):
        st.metric("Typical time", _time_by(analysis, 0.5), help=typical)
        st.metric("Mean time", mean_time(analysis))
        st.metric("Slowest tenth", _time_by(analysis, 0.9), help="One in ten takes longer.")
        st.metric("Get unhappy", _share(analysis.share_unhappy, analysis), help=unhappy)
        st.metric("Guests an hour", _guests_an_hour(analysis, capacity), help=queue)
        st.metric("Shortest route", shortest_route(analysis))
    st.caption(basis(analysis))


def _ratings(maze: Maze) -> None:
    rated = ratings(maze)
    scenery = f"Scenery near the entrance adds up to {MOST_SCENERY_BONUS}."
    cost = f"£{rated.build_cost:,.2f}".removesuffix(".00")
    with st.container(key="metrics_of_ride"):
        st.metric("Excitement", f"{rated.excitement:.2f}", help=scenery)
        st.metric("Intensity", f"{rated.intensity:.2f}")
        st.metric("Nausea", f"{rated.nausea:.2f}")
        st.metric("Cost to build", cost, help="On flat ground.")
    st.caption("Hedges change none of these, so a fix costs no excitement.")


def _over_time(analysis: Analysis) -> None:
    if analysis.escape_probability == 0:
        st.info("Nobody ever gets out of this maze.")
        return
    show_chart(share_out_chart([analysis]), key="share_out")
    time = words.duration(WANT_OUT_TICKS / TICKS_A_SECOND)
    st.caption(f"The line marks {time}, when guests want to get out.")


def _guests_an_hour(analysis: Analysis, capacity: int) -> str:
    """How many pass through, by Little's law. Guests who get trapped fill the maze in the end."""
    ticks = analysis.log10_mean_ticks
    return "0" if ticks is None else words.number(math.log10(capacity) + HOUR - ticks)


def _share(share: float, analysis: Analysis) -> str:
    """A share in words. Only where nobody escapes is it known to be all of the guests."""
    return "100%" if analysis.escape_probability == 0 else share_of_guests(share)


def _time_by(analysis: Analysis, share: float) -> str:
    """When this share of guests is out. There is no such time if too many are trapped."""
    ticks = analysis.log10_ticks_at(share)
    return "None" if ticks is None else real_time(ticks)
