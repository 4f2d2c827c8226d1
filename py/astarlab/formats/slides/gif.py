"""Writes an animated GIF from pixels. The page has no Pillow, and this works there too."""

import struct
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, product
from operator import mul, ne

UNCHANGED = 0  # in place of a pixel, and also its place in the palette, which is transparent
STRETCH = 64  # pixels that are compared at once
LEVELS = (0, 64, 128, 191, 255)  # of red, green and blue, for the rare colours at soft edges
CUBE = [bytes(colour) for colour in product(LEVELS, repeat=3)]
MAX_EXACT = 255 - len(CUBE)
CLEAR, END, MAX_CODES = 256, 257, 4096
LAST_SECONDS = 4  # before it starts again

Run = tuple[int, int]  # a pixel, and how many times it comes


class Gif:
    """A frame holds only the pixels that differ from the frame before it."""

    def __init__(self, seconds_each: float) -> None:
        self._seconds, self._size = seconds_each, (0, 0)
        self._before, self._frames = b"", list[bytes]()

    def add(self, width: int, rgba: bytes) -> None:
        """Every pixel must be opaque."""
        self._size = width, len(rgba) // 4 // width
        runs = list(_runs(rgba, self._before or bytes(len(rgba))))
        palette, places = _palette(runs)
        data = _compressed([(places[pixel], length) for pixel, length in runs])
        blocks = (data[at : at + 255] for at in range(0, len(data), 255))
        head = struct.pack("<c4HB", b",", 0, 0, *self._size, 0x87) + palette + b"\x08"
        self._frames.append(
            head + b"".join(bytes([len(block)]) + block for block in blocks) + b"\0"
        )
        self._before = rgba

    def file(self) -> bytes:
        parts = [b"GIF89a", struct.pack("<2H3B", *self._size, 0x70, 0, 0)]
        parts.append(b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0")  # it loops for ever
        for count, frame in enumerate(self._frames, 1):
            hundredths = round(
                100 * (LAST_SECONDS if count == len(self._frames) else self._seconds)
            )
            keep = 0b100 if count == 1 else 0b101  # later frames have transparent pixels
            parts += struct.pack("<4BH2B", 0x21, 0xF9, 4, keep, hundredths, UNCHANGED, 0), frame
        return b"".join([*parts, b";"])


def _runs(rgba: bytes, before: bytes) -> Iterator[Run]:
    size = 4 * STRETCH
    starts = range(0, len(rgba), size)
    for is_same, some in groupby(starts, lambda at: rgba[at : at + size] == before[at : at + size]):
        first, *others = some
        end = first + size * (1 + len(others))
        new, old = (memoryview(pixels)[first:end].cast("I") for pixels in (rgba, before))
        if is_same:
            yield UNCHANGED, len(new)
        else:
            changed = map(mul, new, map(ne, new, old))  # times False, a pixel is UNCHANGED
            yield from ((pixel, len(list(same))) for pixel, same in groupby(changed))


def _palette(runs: list[Run]) -> tuple[bytes, dict[int, int]]:
    """The 256 colours, and the place of each pixel among them. The commonest ones are exact."""
    counts = Counter[int]()
    for pixel, length in runs:
        counts[pixel] += length
    del counts[UNCHANGED]
    colours, places = [bytes(3), *CUBE], {UNCHANGED: UNCHANGED}
    for rank, (pixel, _) in enumerate(counts.most_common()):
        colour = struct.pack("I", pixel)[:3]
        if rank < MAX_EXACT:
            places[pixel] = len(colours)
            colours.append(colour)
        else:
            red, green, blue = ((value + 32) // 64 for value in colour)
            places[pixel] = 1 + (red * len(LEVELS) + green) * len(LEVELS) + blue
    return b"".join(colours).ljust(3 * 256, b"\0"), places


def _compressed(runs: list[Run]) -> bytes:
    """LZW. Of the codes that a decoder learns, we use only those for runs of one colour."""
    bits = [f"{CLEAR:09b}"]
    known: dict[int, list[int]] = {}  # for a colour: the codes for 1, 2, 3, … pixels of it
    next_code = END + 1
    for colour, length in runs:
        while length:
            codes = known.setdefault(colour, [colour])
            taken = min(length, len(codes))
            bits.append(f"{codes[taken - 1]:0{(next_code - 1).bit_length()}b}")
            if length := length - taken:
                codes.append(next_code)
            next_code += 1
            if next_code == MAX_CODES:
                bits.append(f"{CLEAR:012b}")
                known, next_code = {}, END + 1
    bits.append(f"{END:0{(next_code - 1).bit_length()}b}")
    number = "".join(reversed(bits))  # the first code is in the lowest bits
    return int(number, 2).to_bytes((len(number) + 7) // 8, "little")
