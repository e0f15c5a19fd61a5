"""What a pandas frame says beyond its numbers. pandas itself is never imported."""

from typing import Any

from .errors import InputError
from .texts import shown

MARGINS = ("all", "total", "sum", "mean")


def is_frame(value: object) -> bool:
    return hasattr(value, "columns") and hasattr(value, "reindex")


def check_labels(frame: Any) -> None:
    """Refuses a frame with rows or columns that are likely to be no strategies."""
    rows, columns = list(frame.index), list(map(str, frame.columns))
    if not rows or not columns:
        return
    if frame.index.nlevels > 1 or frame.columns.nlevels > 1:
        problem = "it has several levels of labels; give a frame for each player"
    elif rows == list(range(len(rows))) and (
        columns[0] == "Unnamed: 0"
        or isinstance(frame.iat[0, 0], str) > isinstance(frame.iat[0, -1], str)
        or (
            not columns[0].isdigit()
            and len(rows) > 1
            and list(map(str, frame.iloc[:, 0])) == columns[1:]
        )
    ):
        problem = f"its first column, {shown(columns[0])}, seems to hold labels; make it the index"
    elif str(rows[-1]).lower() in MARGINS and str(rows[-1]) == columns[-1]:
        problem = f"its last row and column, {shown(columns[-1])}, seem to be margins; drop them"
    else:
        return
    raise InputError(f"the frame is no plain table: {problem}. Or if it is, give its to_numpy()")


def aligned(frame: Any, first: Any) -> Any:
    """The second player's frame goes by its labels, as in pandas."""
    names = [first.index.name, first.columns.name]
    is_turned = names[0] != names[1] and [frame.columns.name, frame.index.name] == names
    # A symmetric game is written A, A.T.
    if is_turned and not frame.equals(first.T):
        raise InputError(
            f"the second frame's rows are named {shown(names[1])}, and the first's "
            f"{shown(names[0])}; both need the first player's strategies as rows, so transpose it"
        )
    if frame.index.equals(first.index) and frame.columns.equals(first.columns):
        return frame
    for own, wanted in zip(frame.axes, first.axes, strict=True):
        if not own.is_unique or len(own) != len(wanted) or set(own) != set(wanted):
            raise InputError(
                f"the frames have different labels: {shown(list(wanted))} and {shown(list(own))}"
            )
    return frame.reindex(index=first.index, columns=first.columns)


def as_written(frame: Any) -> Any:
    """One type for all the columns would round long whole numbers, and lengthen narrow floats."""
    kinds = {str(kind).lower() for kind in frame.dtypes}
    if len(kinds) == 1 and kinds.isdisjoint({"float16", "float32"}):
        return frame
    cells = frame.astype(object)
    for place, kind in enumerate(frame.dtypes):
        if str(kind).lower() in ("float16", "float32"):
            cells.iloc[:, place] = [str(cell) for cell in frame.iloc[:, place].array]
    return cells
