"""Files that people try, but that astarlab does not read. Each is refused by its name."""

import re

from astarlab.core.errors import AstarlabError, located
from astarlab.formats.text.source import Source

AS_GRAPHML = "save it as GraphML, or as a list of edges in CSV"
AS_EDGES = "write one edge on each line, as in A,B,3"
AS_CSV = "save it as CSV, or copy its cells and paste them"
XML = rb"\s*+(?:<\?xml[^>]*+>\s*+)?(?:(?><!--.*?-->|<![^>]*+>)\s*+)*+"
REMARKS = rb"(?:\s*+(?:(?://|#|%)[^\n]*+|/\*.*?\*/))*+\s*+"
TILED = (
    XML + rb"<(?:map|tileset)\b[^>]*\btilewidth="
    rb'|\s*\{(?!.*"astarlab").*"(?:tiledversion|tilewidth|tilelayer)"'
    rb'|\s*\{.{0,999}"layers"\s*:\s*\[\s*\{.{0,999}"data"'
)

# How each kind of file begins, what it is, and what to do with it.
FOREIGN = (
    (
        rb"PK\x03\x04.{26}mimetype\S*opendocument\.spreadsheet",
        "an OpenDocument spreadsheet",
        AS_CSV,
    ),
    (rb"PK(?:\x03\x04|\x05\x06)", "a zip archive", "unpack it, and open the files in it"),
    (rb"7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar[\0 ]", "an archive", "unpack it"),
    (rb"\xd0\xcf\x11\xe0", "an old Excel or Word file", AS_CSV),
    (rb"%PDF-", "a PDF document", "take a screenshot of the maze, or copy and paste the table"),
    (rb"\{\\rtf", "a rich text document", "save it as plain text"),
    (rb"\x93NUMPY", "a NumPy array file", "save it with numpy.savetxt"),
    (rb"\x80[\x02-\x05]", "a Python pickle", "save its data as JSON or CSV"),
    (rb"\0\0\x27\x0a", "a shapefile", "save it as GeoJSON, with QGIS or ogr2ogr"),
    (rb"SQLite format 3", "a database or GeoPackage", "export it as CSV or GeoJSON"),
    (TILED, "a Tiled map", "export its layer of walls as CSV, and open that"),
    (
        REMARKS + rb"(?i:strict\s+)?(?i:digraph|graph)\b\s*(?:\w+|\"[^\"]*\")?\s*\{",
        "a Graphviz DOT file",
        AS_GRAPHML,
    ),
    (REMARKS + rb"(?:(?:Creator|Version)[^\n]*+\s*+)*graph\s*\[\s*\w+\s", "a GML file", AS_GRAPHML),
    (REMARKS + rb"(?i:\*(?:vertices|network))\s", "a Pajek file", AS_GRAPHML),
    (rb"\s*+(?:```mermaid\s++)?(?:graph|flowchart) (?:TD|TB|LR)\b", "a Mermaid diagram", AS_EDGES),
    (REMARKS + rb"(?:[a-z]\w*+\([^()\n]*+\)\.\s++){2}", "a Prolog program", AS_EDGES),
    (
        rb"\s*+\w++(?: ?-> ?[A-Za-z\d]\w*+){2,}+ *+[\r\n]",
        "a list of chains such as A -> B -> C",
        AS_EDGES,
    ),
    (rb"%%MatrixMarket", "a Matrix Market file", "save its entries as a list of edges in CSV"),
    (XML + rb"<gexf\b", "a GEXF file", AS_GRAPHML),
    (XML + rb"<(?:mxfile|mxGraphModel)\b", "a draw.io diagram", AS_GRAPHML),
    (XML + rb"<(?:kml|gpx)\b", "a KML or GPX file", "save its lines as GeoJSON"),
    (XML + rb"<svg\b", "an SVG drawing", "save it as PNG"),
    (rb"\s*(?i:<!doctype html|<html)", "a web page", "download the raw file that it shows"),
    (rb"version https://git-lfs", "a Git LFS pointer", "get the file itself with git lfs pull"),
    (rb"\s*\{\s*\"cells\"\s*:\s*\[\s*\{", "a Jupyter notebook", "paste the cell that has the map"),
)


def refuse_by_name(source: Source) -> None:
    """Raise if the file is of a kind that is known, but not read."""
    head = source.head.removeprefix(b"\xef\xbb\xbf")
    for opening, kind, advice in FOREIGN:
        if re.match(opening, head, re.DOTALL):
            with located(source.name):
                raise AstarlabError(f"this is {kind}, which astarlab does not read: {advice}")
