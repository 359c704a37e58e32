"""Browser components: JavaScript modules that the app serves as they are, with no build step."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles

PAGES = Path(__file__).parents[1]
_FILES = StaticFiles(directory=PAGES, packages=[("plotly", "package_data")])

# Streamlit runs a component's script from a blob, which can't import by a relative path.
_LOADER = """const module = await import(new URL("modules/{}", location.href));
export default module.default;"""


def mount(script: str, *styles: str, key: str, data: object, **options: Any) -> Any:
    """Show the component that `script` exports, with `base.css` and these other `styles`.

    Files are named from the `pages` folder, as in `"views/play/play.js"`.
    """
    name = script.removesuffix(".js").replace("/", "-")
    component = st.components.v2.component(name, js=_LOADER.format(script), css=_joined(styles))
    return component(key=key, data=data, **options)


def mount_hidden(script: str, key: str, data: object, **options: Any) -> None:
    """Run a component that shows nothing. `frame.css` keeps it from taking room."""
    component = st.components.v2.component(Path(script).stem, js=_LOADER.format(script))
    component(key=hidden_key(key), data=data, **options)


def hidden_key(key: str) -> str:
    return f"hidden_{key}"


@cache
def _joined(styles: tuple[str, ...]) -> str:
    return "\n".join((PAGES / file).read_text("utf-8") for file in ("shared/base.css", *styles))


async def _module(request: Request) -> Response:
    file = request.path_params["file"] + ".js"
    response = await _FILES.get_response(file, request.scope)
    response.headers["Content-Encoding"] = "identity"  # gzipping Plotly would hold up the server
    response.headers["Cache-Control"] = "no-cache"  # or an upgrade would meet old modules
    return response


MODULES = Route("/{base:path}modules/{file:path}.js", _module)
"""Serves the modules, under whichever base path the app has."""
