"""Browser components, built from the .js and .css files beside the views."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

_PAGES = Path(__file__).parents[1]


def mount(*files: str, key: str, data: object, **options: Any) -> Any:
    """Show the component made of `files`, which are named from this folder.

    Streamlit takes one script, so the scripts are joined in order: the earlier ones define
    functions and the last exports the component. Every component gets `base.js` and `base.css`.
    """
    name = Path([file for file in files if file.endswith(".js")][-1]).stem
    component = st.components.v2.component(name, js=_join(files, ".js"), css=_join(files, ".css"))
    return component(key=key, data=data, **options)


@cache
def _join(files: tuple[str, ...], suffix: str) -> str:
    paths = [_PAGES / file for file in (f"shared/base{suffix}", *files) if file.endswith(suffix)]
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)
