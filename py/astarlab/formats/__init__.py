"""Files into scenes and back: a module a format, and their table in `registry`."""

from typing import TYPE_CHECKING

from astarlab.lazy import on_first_use

if TYPE_CHECKING:
    from astarlab.formats.maze import draw_maze
    from astarlab.formats.options import Options
    from astarlab.formats.registry import (
        FORMATS,
        WRITTEN,
        Export,
        Format,
        export,
        load,
        loads,
        named_bytes,
        read,
        save,
    )
    from astarlab.formats.saving import dumps
else:
    __getattr__ = on_first_use(
        __name__,
        {
            "maze": "draw_maze",
            "options": "Options",
            "registry": "FORMATS WRITTEN Export Format export load loads named_bytes read save",
            "saving": "dumps",
        },
    )

__all__ = [
    "FORMATS",
    "WRITTEN",
    "Export",
    "Format",
    "Options",
    "draw_maze",
    "dumps",
    "export",
    "load",
    "loads",
    "named_bytes",
    "read",
    "save",
]


def __dir__() -> list[str]:
    return __all__
