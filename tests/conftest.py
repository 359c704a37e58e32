from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def player_files():
    """Players' parks and designs. They are not ours to ship, so they lie outside the project."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not (folder / "parks").is_dir():
        pytest.skip("players' parks and designs are not on this machine")
    return folder
