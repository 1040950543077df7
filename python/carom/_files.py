"""Reading scenes, and writing files whole or not at all."""

import difflib
import errno
import os
from pathlib import Path
from typing import TypeAlias

from . import _native
from ._errors import refusal

StrPath: TypeAlias = str | os.PathLike[str]

_BUILT_IN = dict(_native.SCENES)


def scenes() -> list[str]:
    """The names of the built-in scenes, which `World.load` takes."""
    return list(_BUILT_IN)


def read_scene(source: StrPath) -> bytes:
    """A file comes before a built-in scene of the same name."""
    path, name = Path(source), os.fspath(source).lower()
    if name in _BUILT_IN and not path.is_file():
        return _BUILT_IN[name].encode()
    if not path.exists():
        meant = difflib.get_close_matches(name.removesuffix(".json"), _BUILT_IN, 1, 0.7)
        advice = f"did you mean the built-in {meant[0]!r}?" if meant else "carom.scenes() lists the built-in ones"
        raise FileNotFoundError(errno.ENOENT, f"No such scene ({advice})", os.fspath(source))
    size, limit = path.stat().st_size, _native.MAX_FILE_BYTES
    if size > limit:
        raise refusal(f"{path} is too big: the limit is {limit} bytes", "file_too_big", None, {"limit": limit})
    with path.open("rb") as file:
        # A pipe has no size, and may have no end.
        return file.read(size or limit + 1)


def write(path: StrPath, content: bytes) -> None:
    try:
        _native.write_file(path, content)
    except OSError as error:
        raise type(error)(f"can't write {os.fspath(path)!r}: {error}") from None
