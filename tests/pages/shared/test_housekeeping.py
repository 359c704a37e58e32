import asyncio

from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager

from pages.shared import housekeeping


def test_sessions_can_be_counted(monkeypatch, tmp_path):
    """The count is private to Streamlit, and a server would only log that it had gone."""
    monkeypatch.setattr(Runtime, "_instance", None)
    (script := tmp_path / "page.py").touch()

    async def counts():
        storage, uploads = MemoryMediaFileStorage("/media"), MemoryUploadedFileManager("/upload")
        runtime = Runtime(RuntimeConfig(str(script), storage, uploads))
        await runtime.start()
        before = housekeeping._count_sessions()
        runtime.connect_session(client=None, user_info={})
        after = housekeeping._count_sessions()
        runtime.stop()
        await runtime.stopped
        return before, after

    assert asyncio.run(counts()) == (0, 1)
