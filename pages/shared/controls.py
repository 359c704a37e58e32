"""The URL's parameters, and the controls whose values are in them.

A *linked* control keeps its value in the URL, and through a change of page. Streamlit's own
binding won't do: it puts a choice's label in the URL, where rewording it would break links, and
it fails on a number such as `inf`.
"""

import re
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

import streamlit as st

from engine.inputs import MAX_SEED, InputError
from pages.shared.feedback import warn

if TYPE_CHECKING:
    import pandas as pd

Value = TypeVar("Value")
Reader = Callable[[str], Value | None]
"""Reads a parameter's text. For a bad one it gives None, or raises an `InputError` of its own."""


def read_link(
    parameter: str, read: Reader[Value], query: Mapping[str, str] = st.query_params
) -> Value | None:
    """The value of a parameter, or None if the URL has none. A bad one raises `InputError`."""
    if (text := query.get(parameter)) is None:
        return None
    if (value := read(text)) is None:
        raise InputError(f"The link’s {parameter} can’t be “{text[:40]}”, so it was left out.")
    return value


def take_link(parameter: str, read: Reader[Value]) -> Value | None:
    """`read_link` for work that a link brings. It leaves the URL, so a reload shows the edits."""
    text = st.query_params.pop(parameter, None)
    return None if text is None else read_link(parameter, read, {parameter: text})


def one_of(words: Collection[str]) -> Reader[str]:
    return lambda text: text if text in words else None


def number_in(values: range) -> Reader[int]:
    return lambda text: (
        int(text) if re.fullmatch("[0-9]{1,18}", text) and int(text) in values else None
    )


def true_or_false(text: str) -> bool | None:
    return {"true": True, "false": False}.get(text.lower())


def seed_control() -> int:
    about = "The same seed gives the same result, so a link shows others what you see."
    return linked_number(st.number_input, "Seed", "seed", range(MAX_SEED + 1), 1, help=about)


def linked_choice(
    widget: Callable[..., Any],
    label: str,
    key: str,
    labels: Mapping[str, str],
    default: str,
    *,
    parameter: str | None = None,
    **options: Any,
) -> str:
    """One of the keys of `labels`, chosen with `widget`. The URL calls it `parameter` or `key`."""
    typed = st.session_state.get(key)
    if options.get("accept_new_options") and typed and typed not in labels:
        warn(f"{label} can’t be “{typed[:40]}”, so it is back at {labels[default]}.")
    show = partial(widget, label, list(labels), format_func=labels.get, **options)
    return _linked(show, key, parameter or key, default, one_of(labels))


def own_choices(key: str, parameter: str, pattern: str) -> list[str]:
    """What a link or the user has put in a linked choice, so that it can join the list."""
    texts = st.query_params.get(parameter, ""), st.session_state.get(key) or ""
    return [text for text in texts if re.fullmatch(pattern, text)]


def linked_number(
    widget: Callable[..., Any],
    label: str,
    key: str,
    values: range,
    default: int,
    *,
    parameter: str | None = None,
    **options: Any,
) -> int:
    """One of `values`, chosen with `st.slider` or `st.number_input`."""
    show = partial(widget, label, values[0], values[-1], **options)
    return _linked(show, key, parameter or key, default, number_in(values))


def peek_number(key: str, values: range, default: int) -> int:
    """The value of a `linked_number` that is drawn later in the run, or not at all."""
    _follow_link(key, key, default, number_in(values))
    return int(st.session_state[key])


def linked_toggle(widget: Callable[..., bool], label: str, key: str, **options: Any) -> bool:
    """A toggle or a checkbox that starts off. The URL has `key=true` while it is on."""
    _follow_link(key, key, False, true_or_false)
    is_on = widget(label, key=key, persist_state="session", **options)
    _put_in_link(key, str(is_on).lower(), "false")
    return is_on


def linked_tabs(key: str, labels: Mapping[str, str], parameter: str = "tab") -> dict[str, Any]:
    """Tabs by the names that the URL has for them. Only the one that is `.open` need be filled."""
    names = {label: name for name, label in labels.items()}
    first = next(iter(labels))
    _follow_link(key, parameter, labels[first], labels.get)
    tabs = st.tabs(list(names), key=key, on_change="rerun")
    _put_in_link(parameter, names.get(st.session_state[key], first), first)
    return dict(zip(labels, tabs, strict=True))


def enter_page(page: str) -> None:
    """On coming to a page, by a link or by Back, each control follows the URL once more."""
    if st.session_state.get("page") != page:
        st.session_state.update(followed=set(), page=page)


def followed() -> set[str]:
    """The keys of all that has followed the URL since the user came to this page."""
    return cast(set[str], st.session_state.setdefault("followed", set()))


def _linked(
    show: Callable[..., Value], key: str, parameter: str, default: Value, read: Reader[Value]
) -> Value:
    _follow_link(key, parameter, default, read)
    if read(str(st.session_state[key])) is None:
        st.session_state[key] = default
    value = show(key=key, persist_state="session")
    _put_in_link(parameter, str(value), str(default))
    return value


def _follow_link(key: str, parameter: str, default: object, read: Reader[object]) -> None:
    """Only at first does the URL decide. Later it can lag behind a slider that moves fast."""
    if parameter in st.query_params and not (key in followed() and key in st.session_state):
        try:
            st.session_state[key] = read_link(parameter, read)
        except InputError as error:
            warn(str(error))
    st.session_state.setdefault(key, default)
    followed().add(key)


def _put_in_link(parameter: str, text: str, default: str) -> None:
    if st.query_params.get(parameter, default) == text:
        return
    if text == default:
        del st.query_params[parameter]
    else:
        st.query_params[parameter] = text


def download(
    label: str, file_name: str, content: Callable[[], bytes | str], **options: Any
) -> None:
    """A button that builds its file when it is clicked."""
    st.download_button(
        label, content, file_name, on_click="ignore", icon=":material/download:", **options
    )


def download_csv(label: str, file_name: str, table: Callable[[], "pd.DataFrame"]) -> None:
    download(label, file_name, lambda: table().to_csv(index=False))
