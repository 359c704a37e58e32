"""A browser tab without the browser: it speaks Streamlit's protocol, and draws nothing.

Eight real browsers would use up the cores that the server is measured on.
"""

import json
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from websockets import ConnectionClosed
from websockets.sync.client import connect

from benchmarks.driver import PATIENCE_MS, Server


@dataclass(frozen=True)
class Widget:
    proto: Any
    fragment: str


class Tab:
    """`watch` is given each message from the server, on a thread of the tab's own."""

    def __init__(self, server: Server, watch: Callable[[ForwardMsg], None]) -> None:
        self._server, self._watch = server, watch
        self._news = threading.Condition()
        self._storage: dict[str, dict[str, Any]] = {}
        self._socket: Any = None
        self.query = ""
        self.waits: list[float] = []
        """The seconds from each request to the end of a run that includes it."""

    def open(self, page: str, query: str = "") -> None:
        """Go to a page in a new session, as typing its address would."""
        self.close()
        self._page, self.query = page, query
        self._widgets: dict[str, Widget] = {}
        self._states: dict[str, WidgetState] = {}
        self._asked: list[float] = []
        self._in_run = 0
        self._socket = connect(
            f"ws://127.0.0.1:{self._server.port}/_stcore/stream", proxy=None, max_size=None
        )
        threading.Thread(target=self._listen, args=[self._socket], daemon=True).start()
        self._rerun()

    def reload(self) -> None:
        self.open(self._page, self.query)

    def close(self) -> None:
        if self._socket:
            self._socket.close()

    def wait_until_idle(self) -> None:
        self._wait_for("the end of the run", lambda: self.is_idle)

    @property
    def is_idle(self) -> bool:
        return not self._asked

    def widget(self, name: str) -> Any:
        """The widget with this label or key, once the page has shown it."""
        self._wait_for(name, lambda: name in self._widgets)
        return self._widgets[name].proto

    def data(self, key: str) -> Any:
        """What the component with this key was last sent."""
        return json.loads(self.widget(key).json)

    def set(self, name: str, **value: Any) -> None:
        """Change a widget, as in `set("seed", double_value=5)`."""
        state = WidgetState(id=self.widget(name).id, **value)
        with self._news:
            self._states[state.id] = state
            self._rerun(self._widgets[name].fragment)
            if state.trigger_value:
                del self._states[state.id]

    def click(self, name: str) -> None:
        self.set(name, trigger_value=True)

    def upload(self, name: str, file_name: str, content: bytes) -> None:
        self.widget(name)
        file_id, address = uuid4().hex, f"{self._server.url}/_stcore"
        with requests.Session() as http:
            http.trust_env = False  # or a proxy would be asked for loopback
            token = http.get(f"{address}/health").cookies["_streamlit_xsrf"]
            http.put(
                f"{address}/upload_file/{self._session}/{file_id}",
                files={"file": (file_name, content)},
                headers={"X-Xsrftoken": token},
            ).raise_for_status()
        file = {"name": file_name, "size": len(content), "file_id": file_id}
        self.set(name, file_uploader_state_value={"uploaded_file_info": [file]})

    def push(self, **action: Any) -> None:
        """Queue an action on the page's `StoredState`, as actions.js does."""
        self.widget(f"hidden_{self._page}")
        with self._news:
            stored = self._storage[self._page]
            number = stored["answered"] + len(stored["actions"]) + 1
            stored["actions"].append({**action, "number": number})
            self._send_queue()

    def _send_queue(self) -> None:
        key, stored = f"hidden_{self._page}", self._storage[self._page]
        data = self.data(key)
        message = {"session": data["session"], **stored}
        if data["entries"] is None:
            message["stored"] = {"tab": stored["entries"], "browser": {}}
        del message["entries"]
        self.set(key, json_value=json.dumps({"message": message}))

    def _keep(self, data: dict[str, Any]) -> None:
        stored = self._storage.setdefault(self._page, {"answered": 0, "entries": {}, "actions": []})
        if data["entries"] is None:
            self._send_queue()
        else:
            later = [action for action in stored["actions"] if action["number"] > data["answered"]]
            stored.update(answered=data["answered"], entries=data["entries"], actions=later)

    def _rerun(self, fragment: str = "") -> None:
        request = ClientState(
            page_name=self._page,
            query_string=self.query,
            fragment_id=fragment,
            widget_states=WidgetStates(widgets=self._states.values()),
        )
        self._asked.append(time.monotonic())
        self._socket.send(BackMsg(rerun_script=request).SerializeToString())

    def _wait_for(self, what: str, is_there: Callable[[], bool]) -> None:
        with self._news:
            if not self._news.wait_for(is_there, PATIENCE_MS / 1000):
                raise TimeoutError(f"/{self._page} never showed {what}.")

    def _listen(self, socket: Any) -> None:
        with suppress(ConnectionClosed):
            for data in socket:
                message = ForwardMsg.FromString(data)
                self._watch(message)
                with self._news:
                    if socket is self._socket:
                        self._take(message)
                        self._news.notify_all()

    def _take(self, message: ForwardMsg) -> None:
        match message.WhichOneof("type"):
            case "new_session":
                self._session = message.new_session.initialize.session_id
                self._in_run = len(self._asked)
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "script_finished" if message.script_finished != message.FINISHED_EARLY_FOR_RERUN:
                self.waits += [time.monotonic() - at for at in self._asked[: self._in_run]]
                del self._asked[: self._in_run]
                self._in_run = 0
            case "delta" if kind := message.delta.new_element.WhichOneof("type"):
                self._note(getattr(message.delta.new_element, kind), message.delta.fragment_id)

    def _note(self, proto: Any, fragment: str) -> None:
        if widget_id := getattr(proto, "id", ""):
            key = widget_id.split("-", 2)[-1]  # an id is `$$ID-hash-key`
            for name in key, getattr(proto, "label", key):
                self._widgets[name] = Widget(proto, fragment)
            if key == f"hidden_{self._page}":
                self._keep(json.loads(proto.json))
