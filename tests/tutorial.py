"""Writes docs/tutorial.md and its pictures from the course: .venv/bin/python tests/tutorial.py"""

from pathlib import Path

import astarlab as al
from astarlab.analysis.course import FILE, chapters_in, facts_about, filled_in

ROOT = Path(__file__).resolve().parents[1]
EXAMPLES = ROOT / "static" / "examples"
TOP = f"""# Learn A*

<!-- tests/tutorial.py writes this file from static/examples/{FILE}. -->

This is the text of the course behind **Learn** in the page, where you can do each task and have it
checked. `#learn=3` at the end of the page's address opens chapter 3.
"""


def files():
    """The text of each, by its path under docs."""
    parts, pictures = [TOP], {}
    for number, chapter in enumerate(chapters_in((EXAMPLES / FILE).read_bytes()), 1):
        scene = al.load(EXAMPLES / chapter.scene)
        text = filled_in(chapter.text, facts_about(scene)).strip().replace("A*", "A\\*")
        text = text.replace("**A\\***", "__A\\*__")
        if scene.code.text:
            shown = f"```py\n{scene.code.text}```"
        else:
            pictures[name := f"tutorial/{number}.svg"] = scene.solve(trace=True)._repr_svg_()
            shown = f"![{scene.title}]({name})"
        parts += [f"## {number}. {chapter.title}\n", f"{text}\n", f"{shown}\n"]
        parts.append(f"**Your task.** {' '.join(chapter.task.split())}\n")
    return {"tutorial.md": "\n".join(parts), **pictures}


if __name__ == "__main__":
    for path, content in files().items():
        (ROOT / "docs" / path).parent.mkdir(exist_ok=True)
        (ROOT / "docs" / path).write_text(content, encoding="utf-8")
