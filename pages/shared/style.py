"""One visual language: the colour of each rule, and the frame of every chart.

The colours come from Okabe and Ito's palette for colour-blind readers, and show on both themes.
"""

from typing import Any

import plotly.graph_objects as go
from plotly.io.json import to_json_plotly

from pages.shared.components import mount

RULE_COLOURS = {"rct2": "#D55E00", "openrct2": "#1F86C9"}
NEUTRAL = "#8A8F98"


def rule_colour(rule: str) -> str:
    """Each game has its own, and the pathing rules that no game has share one."""
    return RULE_COLOURS.get(rule, "#A763C4")


def show_chart(figure: go.Figure | dict[str, Any], key: str, height: int = 320) -> None:
    """Show a figure in the app's frame: legend on top, and no zoom to trap a swipe.

    Its one tool saves it as a picture, in a file that is named after `key`.
    """
    chart = figure if isinstance(figure, dict) else figure.to_plotly_json()
    layout = chart["layout"] | {"template": None, "height": height}  # chart.js has the template
    spec = to_json_plotly({"data": chart["data"], "layout": layout})
    mount("shared/chart.js", key=key, data={"figure": spec, "name": key}, height=height)
