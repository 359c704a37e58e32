import json


def charts_of(page):
    """The figures that a headless page shows, in Plotly's JSON."""
    return [json.loads(chart.proto.spec) for chart in page.get("plotly_chart")]
