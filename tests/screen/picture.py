"""A coloured capture from tmux as an SVG picture."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from xml.sax.saxutils import escape

CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 10
DARK, LIGHT = ("#d4d4d4", "#16181d"), ("#1f2328", "#ffffff")
BASIC = "000000 cd3131 0dbc79 e5e510 2472c8 bc3fbc 11a8cd e5e5e5 666666 f14c4c 23d18b f5f543 3b8eea d670d6 29b8db ffffff"
SWITCHES = {1: "bold", 3: "italic", 4: "underline", 7: "reverse"}


@dataclass(frozen=True)
class Pen:
    foreground: str | None = None
    background: str | None = None
    switches: frozenset[str] = frozenset()


def palette(index: int) -> str:
    if index < 16:
        return "#" + BASIC.split()[index]
    if index >= 232:
        return "#" + f"{8 + 10 * (index - 232):02x}" * 3
    steps = ((index - 16) // 36, (index - 16) // 6 % 6, (index - 16) % 6)
    return "#" + "".join(f"{55 + 40 * step if step else 0:02x}" for step in steps)


def restyle(pen: Pen, parameters: str) -> Pen:
    codes = iter(int(code or 0) for code in parameters.split(";"))
    for code in codes:
        if code == 0:
            pen = Pen()
        elif code in SWITCHES:
            pen = replace(pen, switches=pen.switches | {SWITCHES[code]})
        elif code // 10 in (3, 4):
            index = (next(codes), next(codes))[1] if code % 10 == 8 else code % 10
            colour = None if code % 10 == 9 else palette(index)
            pen = replace(pen, foreground=colour) if code < 40 else replace(pen, background=colour)
    return pen


def runs(capture: str) -> Iterator[tuple[int, int, str, Pen]]:
    """Each stretch of one style, with its column and row."""
    pen = Pen()
    for y, line in enumerate(capture.splitlines()):
        x = 0
        for parameters, text in re.findall(r"\x1b\[([\d;]*)m|([^\x1b]+)", line):
            if text:
                yield x, y, text, pen
                x += len(text)
            else:
                pen = restyle(pen, parameters)


def svg(capture: str, size: tuple[int, int], colours: tuple[str, str] = DARK) -> str:
    width, height = size[0] * CELL_WIDTH + 2 * MARGIN, size[1] * CELL_HEIGHT + 2 * MARGIN
    fills, words = [], []
    for column, row, text, pen in runs(capture):
        x, y = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
        ink, paper = pen.foreground or colours[0], pen.background or colours[1]
        if "reverse" in pen.switches:
            ink, paper = paper, ink
        if paper != colours[1]:
            fills.append(f'<rect x="{x}" y="{y}" width="{len(text) * CELL_WIDTH}" height="{CELL_HEIGHT}" fill="{paper}"/>')
        classes = " ".join(sorted(pen.switches - {"reverse"}))
        # Each word is placed and sized by itself, so that the columns hold in any monospaced font.
        words += [
            f'<text x="{x + word.start() * CELL_WIDTH}" y="{y + 14}" textLength="{len(word[0]) * CELL_WIDTH}" '
            f'fill="{ink}" class="{classes}">{escape(word[0])}</text>'.replace(' class=""', "")
            for word in re.finditer(r"\S+(?: \S+)*", text)
        ]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
            'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="14.95">',
            "<style>.bold{font-weight:bold}.italic{font-style:italic}.underline{text-decoration:underline}</style>",
            f'<rect width="{width}" height="{height}" rx="6" fill="{colours[1]}"/>',
            *fills,
            *words,
            "</svg>\n",
        ]
    )
