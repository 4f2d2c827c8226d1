"""Scenes on their way out, as text or as a file."""

import os
import secrets
import shutil
from pathlib import Path

from astarlab.errors import AstarlabError
from astarlab.formats import scene_json
from astarlab.worlds.scene import Scene


def dumps(scene: Scene) -> str:
    """The scene as JSON that `loads` reads back whole. One that it would refuse is refused now."""
    if not isinstance(scene, Scene):
        raise AstarlabError(f"expected a Scene, not {type(scene).__name__}: use Scene(world)")
    return scene_json.dumps(scene_json.with_question(scene.world, scene_json.question_data(scene)))


def save(scene: Scene, path: str | os.PathLike[str]) -> None:
    """Write a scene file. Whatever happens, `path` holds all of the old file or all of the new."""
    data = dumps(scene).encode()
    try:
        _replace(Path(os.path.realpath(path)), data)  # a symbolic link stays one
    except OSError as error:
        raise AstarlabError(f"{path}: {error.strerror}") from None


def _replace(target: Path, data: bytes) -> None:
    # Beside the target, since a rename is atomic only within one file system.
    draft = target.parent / f".astarlab-{secrets.token_hex(8)}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
