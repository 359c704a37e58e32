"""One visual language: the colour of each rule, and the frame of every chart.

The colours come from Okabe and Ito's palette for colour-blind readers, and show on both themes.
"""

from typing import Any

import plotly.graph_objects as go
from plotly.io.json import to_json_plotly

from pages.shared.components import mount

RULE_COLOURS = {"rct2": "#D55E00", "openrct2": "#1F86C9"}
NEUTRAL = "#8A8F98"
_TOOL_GREY = "#787D78"  # 4:1 on either background, where an icon needs 3:1


def rule_colour(rule: str) -> str:
    """Each game has its own, and the pathing rules that no game has share one."""
    return RULE_COLOURS.get(rule, "#A763C4")


def show_chart(figure: go.Figure | dict[str, Any], key: str, height: int = 320) -> None:
    """Show a figure in the app's frame: legend on top, and no zoom to trap a swipe.

    Its one tool saves it as a picture, in a file that is named after `key`.
    """
    chart = figure if isinstance(figure, dict) else figure.to_plotly_json()
    own = chart["layout"]
    layout = own | {
        "template": None,  # chart.js makes one from the theme
        "height": height,
        "margin": {"l": 0, "r": 10, "t": 30, "b": 0} | own.get("margin", {}),
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"}
        | own.get("legend", {}),
        "dragmode": False,
        "modebar": {"color": _TOOL_GREY, "activecolor": NEUTRAL, "bgcolor": "rgba(0,0,0,0)"},
    }
    picture = {"filename": f"dead-ends-{key}", "scale": 2}
    tools = {"modeBarButtons": [["toImage"]], "toImageButtonOptions": picture}
    config = {"displayModeBar": True, "displaylogo": False, **tools}
    spec = to_json_plotly({"data": chart["data"], "layout": layout, "config": config})
    mount("shared/chart.js", key=key, data={"figure": spec}, height=height)
