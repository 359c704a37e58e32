"""Page state: one typed value for each page, updated before anything is drawn.

A `PageState` lasts as long as the session. A `StoredState` also has a copy in the browser, and so
outlasts a reload or a new server. A page with one reads like this:

    state = WORKSHOP.receive()   # the stored work, after the actions that the browser has sent
    WORKSHOP.send()              # once the state is final for this run
    ...                          # draw it

An *action* is what the user did in a component, such as `{"type": "pick", "tile": 7}`. The browser
(`actions.js`) numbers each one, and keeps sending it until the state that includes it comes back.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NoReturn, TypeVar, cast
from uuid import uuid4

import streamlit as st

from engine.inputs import InputError
from pages.shared.components import hidden_key, mount_hidden
from pages.shared.feedback import warn
from pages.shared.storage import Item, Stored, Writer

State = TypeVar("State")
Value = TypeVar("Value")
Action = Mapping[str, Any]


@dataclass(frozen=True)
class _Held(Generic[State]):
    """One value, so that an interrupted run can't part a state from its count of actions."""

    state: State
    session: str
    answered: int | None = None
    writer: Writer = field(default_factory=Writer)


class PageState(Generic[State]):
    """Declared once, in a module. Each session has its own value, which starts as `initial()`."""

    def __init__(self, name: str, initial: Callable[[], State]) -> None:
        self.name, self._key, self._initial = name, f"{name}_state", initial

    def get(self) -> State:
        return self._held.state

    def set(self, state: State) -> None:
        self._held = replace(self._held, state=state)

    def update(self, change: Callable[[State], State]) -> None:
        self.set(change(self.get()))

    def on_click(self, change: Callable[[State], State]) -> dict[str, Any]:
        """The arguments for a button that makes a `change` to the state."""
        return {"on_click": self.update, "args": [change]}

    def bound(
        self, key: str, value: Value, change: Callable[[State, Value], State]
    ) -> dict[str, Any]:
        """The arguments for a control that shows a `value` of the state, and can `change` it."""
        st.session_state[key] = value
        return {
            "key": key,
            "on_change": lambda: self.set(change(self.get(), st.session_state[key])),
        }

    def rerun_with(self, state: State) -> NoReturn:
        """After slow work in the middle of a run: take this state, and draw the page from it."""
        self.set(state)
        st.rerun()

    @property
    def _held(self) -> _Held[State]:
        if self._key not in st.session_state:
            self._held = _Held(self._initial(), uuid4().hex)
        return cast(_Held[State], st.session_state[self._key])

    @_held.setter
    def _held(self, held: _Held[State]) -> None:
        st.session_state[self._key] = held


class StoredState(PageState[State]):
    """A page's state, with the browser's copy of it and the queue of actions on it.

    Args:
        name: Also the name of the queue in JavaScript, as in `queueOf("workshop")`.
        initial: The state of someone who has done nothing yet.
        act: The state after one action. An `InputError` is shown, and the action is dropped.
        save: The entries to store (see storage.py). Other tabs get only those that change, so an
            idle tab overwrites nothing. An entry that is no longer given is removed.
        restore: The state that the stored entries stand for, once in each session.
        older_keys: Storage keys of earlier releases, whose values join the stored entries.
    """

    def __init__(
        self,
        name: str,
        initial: Callable[[], State],
        *,
        act: Callable[[State, Action], State],
        save: Callable[[State], Iterable[Item]],
        restore: Callable[[Stored], State],
        older_keys: Sequence[str] = (),
    ) -> None:
        super().__init__(name, initial)
        self._act, self._save, self._restore, self._older_keys = act, save, restore, older_keys

    @property
    def answered(self) -> int:
        """The number of the last action in the state. A view paints the later ones as a guess."""
        return self._held.answered or 0

    def receive(self) -> State:
        """Take in what the browser has sent. A new session stops here until it has answered."""
        message = st.session_state.get(hidden_key(self.name), {}).get("message") or {}
        if message.get("session") != self._held.session:  # it was meant for an earlier server
            message = {}
        if self._held.answered is None:
            if "stored" not in message:
                self.send()
                st.skeleton(height=400)
                st.stop()
            stored = Stored(**message["stored"])
            state, writer = self._restore(stored), stored.writer(self._older_keys)
            self._held = _Held(state, self._held.session, message["answered"], writer)
            for fault in dict.fromkeys(stored.faults.values()):
                warn(fault)
        for action in message.get("actions", ()):
            if action["number"] > self.answered:
                self._answer(action)
        return self.get()

    def send(self) -> None:
        """Give the browser its copy. Inside a fragment, an action then reruns only that."""
        held = self._held
        entries = None if held.answered is None else held.writer.entries(self._save(held.state))
        data = {
            "name": self.name,
            "session": held.session,
            "answered": held.answered,
            "entries": entries,
            "olderKeys": self._older_keys,
            "takenOver": list(held.writer.taken_over),
        }
        mount_hidden("shared/actions.js", self.name, data, on_message_change=lambda: None)

    def _answer(self, action: Action) -> None:
        answered = replace(self._held, answered=action["number"])
        try:
            self._held = replace(answered, state=self._act(answered.state, action))
        except Exception as error:
            self._held = answered  # or it would fail again after every reload
            if not isinstance(error, InputError):
                raise
            warn(str(error))
