import json


def charts_of(page):
    """The figures that a headless page shows, in Plotly's JSON."""
    data = [json.loads(each.proto.json or "{}") or {} for each in page.get("bidi_component")]
    return [json.loads(each["figure"]) for each in data if "figure" in each]
