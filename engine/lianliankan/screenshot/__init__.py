"""Reading a board from a screenshot of any flat game.

Nothing is known about the game, except that its tiles lie on a grid and that each has a *twin*,
another tile that looks the same. The steps, a file each:

    pictures      open the file, and cut it into cells
    grids         find the grid whose cells pair up best, or complete the one that the user gives
    tiles         tell tiles from empty cells and from the window
    kinds         group the tiles that look the same
    highlights    see through a tint or a link, and list the other likely readings
    recognition   put the steps together, into a `reading`
"""

from engine.lianliankan.screenshot.reading import CAVEAT, Box, NoBoardError, Reading, is_picture

__all__ = ["CAVEAT", "NoBoardError", "Reading", "is_picture", "read_screenshot"]


def read_screenshot(
    data: bytes,
    *,
    grid: tuple[int, int] | None = None,
    box: tuple[float, float, float, float] | None = None,
) -> Reading:
    """Find the board in a picture, and read its cells.

    Args:
        data: A PNG, JPEG or WebP file of at most 50 megapixels.
        grid: The board's rows and columns. By default they are found.
        box: The board's left, top, right and bottom, in pixels. By default it is found.

    Returns:
        The reading. Its `board` can be solved, and its `notes` belong beside the verdict.

    Raises:
        NoBoardError: No board was found. Giving `grid` and `box` may help.
        InputError: The picture is damaged or too large, or the grid or box doesn't fit it.

    Example:
        reading = read_screenshot(Path("stuck.png").read_bytes())
        solve(reading.board, Rules(shift="down"))
    """
    # Imported here, so that only those who bring a picture wait for Pillow and SciPy to load.
    from engine.lianliankan.screenshot.pictures import open_picture
    from engine.lianliankan.screenshot.recognition import read_picture

    return read_picture(open_picture(data), grid, None if box is None else Box(*box))
