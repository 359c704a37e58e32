"""A screenshot as the studio holds it. It stays in the session: no cache or store is given it."""

from dataclasses import dataclass, field
from functools import cached_property

from engine.lianliankan.screenshot import Box, Reading
from engine.lianliankan.screenshot.pictures import Picture


@dataclass(frozen=True, eq=False)
class Screenshot:
    name: str
    picture: Picture
    reading: Reading
    """Before the user's corrections. All its cells are empty if no tiles were found."""
    is_size_given: bool = False
    """Whether the user set the rows and columns, which then hold when the box is dragged."""

    @cached_property
    def preview(self) -> str:
        return self.picture.preview()


@dataclass(frozen=True)
class ToRead:
    """A file, or a picture that is open already, and what the user says of its grid."""

    name: str
    source: bytes | Picture = field(repr=False)
    box: Box | None = None
    size: tuple[int, int] | None = None
    is_size_given: bool = False
    """If not, `size` is only for a box in which no grid is found."""
