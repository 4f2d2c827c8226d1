"""Users' text in LaTeX, where it has to stay text."""

import unicodedata

SPELLINGS = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    **{sign: f"{{{sign}}}" for sign in "[]"},  # after a command, they would be its option
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    "-": "-{}",  # two would become one long dash
    "–": "--",
    "…": r"\dots{}",
    "→": r"$\to$",
    "×": r"$\times$",
    "≤": r"$\le$",
    "∞": r"$\infty$",
    "©": r"\copyright{}",
}
# The letters that pdflatex knows, with the font encoding T1.
KNOWN_LETTERS = {*map(chr, range(0xC0, 0x17F)), *"ȘșȚț"} - set("ĦħĸĿŀŉŦŧ")


def in_latex(text: str) -> str:
    r"""
    >>> print(in_latex("50% of A_1 → B"))
    50\% of A\_1 $\to$ B
    """
    plain = " ".join(unicodedata.normalize("NFC", text).split())
    spelled = "".join(SPELLINGS.get(sign, sign) for sign in plain if sign.isprintable())
    return spelled.replace("-{} ", "- ")


def stand_ins(text: str) -> list[str]:
    """Lines for a preamble, so that pdflatex prints something for a letter that it lacks.

    lualatex and xelatex skip them, and take each letter from the font.
    """
    lines = []
    for sign in sorted({sign for sign in text if not sign.isascii()} - KNOWN_LETTERS):
        bare = unicodedata.normalize("NFKD", sign).encode("ascii", "ignore").decode()
        code = f"{ord(sign):04X}"
        lines.append(rf"\DeclareUnicodeCharacter{{{code}}}{{{in_latex(bare or f'[U+{code}]')}}}")
    return [r"\ifdefined\DeclareUnicodeCharacter", *lines, r"\fi"] if lines else []
