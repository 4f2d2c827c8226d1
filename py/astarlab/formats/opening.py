"""From files to a scene, or to a question whose choices all lead to one, or to a refusal."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from astarlab.core.errors import AmbiguousError, AstarlabError, choose, located
from astarlab.core.limits import MAX_SCRIPT
from astarlab.formats.choosing import read_scene
from astarlab.formats.options import Options
from astarlab.formats.scripts.script import is_code
from astarlab.formats.text import markdown, workbook
from astarlab.formats.text.parts import SEVERAL_PARTS, has_several_parts, likely_parts, runs_in
from astarlab.formats.text.source import Source
from astarlab.scenes.scene import Scene

LINES = re.compile(r"lines? (\d{1,9})(?: ?(?:to|-|–) ?(\d{1,9}))?(?: of (.+))?", re.IGNORECASE)
MAX_QUESTIONS = 5  # in a row, that are tried out
MAX_TRIES = 60
ADDS_UP = ("legend", "columns")  # a choice for one of these leaves its other roles as they are


class Files:
    """A map's file and its companions. Each is decoded and split only once."""

    def __init__(self, files: Sequence[tuple[str, bytes]]) -> None:
        if not files:
            raise AstarlabError("there is no file to read")
        self._files, self._tries = files, MAX_TRIES
        self._sources: dict[str | None, list[Source]] = {}  # by the option `encoding`

    def read(self, options: dict[str, Any]) -> Scene:
        try:
            return self._read(options)
        except AstarlabError as error:
            quiet = options | {"progress": None}
            fair = self._fair(error, quiet) if isinstance(error, AmbiguousError) else error
            raise self._question_about_lines(fair, quiet) or fair from None

    def _fair(self, error: AmbiguousError, options: dict[str, Any]) -> AstarlabError:
        """The question with only the choices that load, or a refusal if none does."""
        tried = list(self._working(error.option, error.choices, options, MAX_QUESTIONS))
        if choices := [choice for choice, refusal in tried if not refusal]:
            return AmbiguousError(error.question, error.option, choices, error.reading)
        if error.option == "encoding":
            with located(self._files[0][0] if len(self._files) == 1 else ""):
                raise AstarlabError("this is no map in UTF-8, nor in another usual encoding")
        refusal = next(refusal for _, refusal in tried if refusal)
        refusal.reading = error.reading
        return refusal

    def _working(
        self, option: str, choices: Iterable[str], options: dict[str, Any], depth: int
    ) -> Iterator[tuple[str, AstarlabError | None]]:
        """Each choice, with the refusal that it ends in if no further answers help."""
        texts = set()
        for choice in choices:
            refusal = self._refusal(answer(options, option, choice), depth)
            if option == "encoding" and not refusal:
                if (text := tuple(source.text for source in self._decoded(choice))) in texts:
                    continue
                texts.add(text)
            yield choice, refusal

    def _refusal(self, options: dict[str, Any], depth: int) -> AstarlabError | None:
        """None if the files load with these options, perhaps after `depth` more questions."""
        if not (depth and self._tries):
            return None
        self._tries -= 1
        try:
            self._read(options)
        except AmbiguousError as asked:
            if asked.option == "encoding":
                return asked
            refusal = None
            for _, refusal in self._working(asked.option, asked.choices, options, depth - 1):
                if not refusal:
                    break
            return refusal
        except AstarlabError as error:
            return error
        return None

    def _question_about_lines(
        self, error: AstarlabError, options: dict[str, Any]
    ) -> AmbiguousError | None:
        """Offer the lines that are a map, if the trouble is in other lines that are unlike them."""
        reading = error.reading
        is_typed = reading.is_guessed or reading.format in ("maze", "matrix", "roads")
        if not is_typed or self._files[1:] or options.get("part"):
            return None
        [source] = self._decoded(options.get("encoding"))
        if workbook.is_workbook(source) or len(text := source.text) > MAX_SCRIPT or is_code(text):
            return None
        runs = runs_in(text)
        self._tries = MAX_TRIES
        tried = self._working("part", likely_parts(text, runs, error), options, MAX_QUESTIONS)
        if not (parts := [part for part, refusal in tried if not refusal]):
            return None
        cause = error.question if isinstance(error, AmbiguousError) else str(error)
        if has_several_parts(runs):
            cause = f"{source.name}: {SEVERAL_PARTS}".removeprefix(": ")
        question = f"{cause}. Some of the lines look like a map without the others"
        return AmbiguousError(question, "part", parts, reading)

    def _decoded(self, encoding: str | None) -> list[Source]:
        """`encoding` names one for all the files, or one for each."""
        if encoding not in self._sources:
            names = encoding.split(",") if isinstance(encoding, str) else [encoding]
            if len(names) not in (1, len(self._files)):
                raise AstarlabError("name one encoding, or one for each file")
            each = names * len(self._files)
            self._sources[encoding] = [
                Source(*file, name) for file, name in zip(self._files, each, strict=False)
            ]
        return self._sources[encoding]

    def _read(self, keywords: dict[str, Any]) -> Scene:
        options = Options.from_keywords(keywords)
        sources = self._decoded(options.encoding)
        try:
            self._require_no_mixture(options.encoding)
            return _read_part(sources, options)
        except AmbiguousError as error:
            if error.option != "encoding" or not any(map(_is_utf8_beyond_ascii, sources)):
                raise
            each = (
                ",".join("utf-8" if _is_utf8_beyond_ascii(source) else name for source in sources)
                for name in error.choices
            )
            raise AmbiguousError(error.question, "encoding", list(each)) from None

    def _require_no_mixture(self, encoding: str | None) -> None:
        """A file in UTF-8 can be decoded as cp1252 too, but then its names no longer match."""
        if encoding and "," not in encoding and len(self._files) > 1:
            sources = self._decoded(None)
            if any(map(_is_utf8_beyond_ascii, sources)) and not all(map(_is_utf8, sources)):
                raise AmbiguousError("only some of the files are UTF-8", "encoding", [encoding])


def answer(options: dict[str, Any], option: str, choice: str) -> dict[str, Any]:
    """The options, with this choice of a question."""
    if option in ADDS_UP and options.get(option):
        old, new = (Options.from_keywords({option: each}) for each in (options[option], choice))
        return options | {option: getattr(old, option) | getattr(new, option)}
    return options | {option: choice}


def _is_utf8(source: Source) -> bool:
    return source.data.decode(errors="ignore").encode() == source.data


def _is_utf8_beyond_ascii(source: Source) -> bool:
    return not source.data.isascii() and _is_utf8(source)


def _read_part(sources: list[Source], options: Options) -> Scene:
    """`part` is some lines, or a sheet or table. Any other is for the reader of the format."""
    if lines := LINES.fullmatch((options.part or "").strip()):
        first, last = int(lines[1]), int(lines[2] or lines[1])
        chosen = choose({each.name: each for each in sources}, lines[3] or sources[0].name, "file")
        sources = [each.cut(first, last) if each is chosen else each for each in sources]
        return _scene_of(sources, options, [f"all but {lines[0]}"])
    books = list(map(_parts_of, sources))
    parts = [name for book in books if len(book) > 1 for name in book]
    if parts and options.part is not None:
        choose(dict.fromkeys(parts), options.part, "part")
        books = [{"": book[options.part]} if options.part in book else book for book in books]
    sources = [source for book in books for source in book.values()]
    left_out = ["the text outside the tables"] if any(each.left_out for each in sources) else []
    try:
        return _scene_of(sources, options, left_out)
    except AstarlabError as error:
        if not parts or options.part is not None or isinstance(error, AmbiguousError):
            raise
        raise AmbiguousError(f"its tables are not one map ({error})", "part", parts) from None


def _scene_of(sources: list[Source], options: Options, left_out: list[str]) -> Scene:
    scene = read_scene(sources, options)
    unused = (*scene.reading.unused, *left_out)
    notes = (*scene.notes, f"not used: {', '.join(unused)}") if unused else scene.notes
    reading = replace(scene.reading, unused=unused)
    return replace(scene, title=scene.title or sources[0].stem, notes=notes, reading=reading)


def _parts_of(source: Source) -> dict[str, Source]:
    if sheets := workbook.sheets(source):
        return sheets
    tables = markdown.tables(source)
    return tables if tables and not is_code(source.text) else {"": source}
