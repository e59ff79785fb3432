"""Draws captured terminal screens as SVG.

Blocks, lines and braille become shapes, so they join up whatever font the viewer has.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape

CELL_WIDTH, CELL_HEIGHT, PADDING, GAP = 8, 16, 12, 12
FONT = "'DejaVu Sans Mono',Menlo,Consolas,monospace"
# The arms of each line character, and whether it is heavy.
ARMS = {"─": "lr", "│": "ud", "└": "ur", "╭": "dr", "╮": "dl", "╰": "ur", "╯": "ul"}
HEAVY_ARMS = {"━": "lr", "┃": "ud", "┏": "dr", "┓": "dl", "┗": "ur", "┛": "ul"}
# The top, the height and the opacity of each block character.
BLOCKS = {
    "█": (0, 16, 1),
    "▀": (0, 8, 1),
    "▄": (8, 8, 1),
    "░": (0, 16, 0.3),
    "▒": (0, 16, 0.6),
}
BRAILLE_DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
SWITCHES = {1: "bold", 2: "dim", 7: "reverse", 9: "struck"}
RESETS = {22: {"bold", "dim"}, 27: {"reverse"}, 29: {"struck"}}


@dataclass(frozen=True)
class Theme:
    background: str
    text: str
    palette: tuple[str, ...]


DARK = Theme(
    "#171a21",
    "#dde1e8",
    (
        "#171a21",
        "#f2707a",
        "#8fd07a",
        "#e9c46a",
        "#6c9cf5",
        "#cf8df0",
        "#56c8d8",
        "#dde1e8",
    ),
)


@dataclass(frozen=True)
class Style:
    colour: int | None = None
    effects: frozenset[str] = frozenset()

    def after(self, sequence: str) -> "Style":
        """This style once a Select Graphic Rendition sequence has been applied."""
        style = self
        for code in map(
            int, re.sub(r"38;5;(\d)\b", r"3\1", sequence or "0").split(";")
        ):
            if code == 0:
                style = Style()
            elif code in SWITCHES:
                style = replace(style, effects=style.effects | {SWITCHES[code]})
            elif code in RESETS:
                style = replace(style, effects=style.effects - RESETS[code])
            elif 30 <= code <= 39:
                style = replace(style, colour=code - 30 if code < 38 else None)
        return style


def cells(screen: str) -> Iterator[tuple[int, int, str, Style]]:
    """Each character with the position of its top left corner."""
    style = Style()
    for row, line in enumerate(screen.splitlines()):
        column = 0
        for sequence, character in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if character:
                yield column * CELL_WIDTH, row * CELL_HEIGHT, character, style
                column += 2 if unicodedata.east_asian_width(character) in "WF" else 1
            else:
                style = style.after(sequence)


def outline(x: int, y: int, character: str) -> tuple[str, str] | None:
    """The attributes and the path of a character that is drawn as a shape."""
    if character in BLOCKS:
        top, height, opacity = BLOCKS[character]
        return (
            f'fill="currentColor" fill-opacity="{opacity}"',
            f"M{x} {y + top}h8v{height}h-8z",
        )
    if arms := ARMS.get(character) or HEAVY_ARMS.get(character):
        ends = {
            "l": (x, y + 8),
            "r": (x + 8, y + 8),
            "u": (x + 4, y),
            "d": (x + 4, y + 16),
        }
        (x1, y1), (x2, y2) = ends[arms[0]], ends[arms[1]]
        joint = "Q" if character in "╭╮╰╯" else "L"
        weight = 1 if character in ARMS else 2.5
        pen = f'fill="none" stroke="currentColor" stroke-width="{weight}"'
        return pen, f"M{x1} {y1}{joint}{x + 4} {y + 8} {x2} {y2}"
    if "⠀" <= character <= "⣿":
        dots = (
            dot for bit, dot in enumerate(BRAILLE_DOTS) if ord(character) >> bit & 1
        )
        path = "".join(
            f"M{x + 2 + 4 * across} {y + 2 + 4 * down}h0" for across, down in dots
        )
        return 'stroke="currentColor" stroke-width="2.4" stroke-linecap="round"', path
    return None


def draw_screen(screen: str, theme: Theme) -> str:
    paths: dict[str, str] = {}
    texts: dict[tuple[str, int], list[tuple[int, str]]] = {}
    for x, y, character, style in cells(screen):
        colour = theme.text if style.colour is None else theme.palette[style.colour]
        if "reverse" in style.effects:
            backing = f'fill="{colour}"'
            paths[backing] = paths.get(backing, "") + f"M{x} {y}h8v16h-8z"
            colour = theme.background
        paint = f'color="{colour}"' + ' opacity=".55"' * ("dim" in style.effects)
        if shape := outline(x, y, character):
            key = f"{paint} {shape[0]}"
            paths[key] = paths.get(key, "") + shape[1]
        elif character != " ":
            paint += ' font-weight="bold"' * ("bold" in style.effects)
            paint += ' text-decoration="line-through"' * ("struck" in style.effects)
            texts.setdefault((paint, y), []).append((x, character))
    parts = [f'<path {attributes} d="{path}"/>' for attributes, path in paths.items()]
    for (paint, y), placed in texts.items():
        xs = " ".join(str(x) for x, _ in placed)
        text = escape("".join(character for _, character in placed))
        parts.append(
            f'<text {paint} fill="currentColor" x="{xs}" y="{y + 12}">{text}</text>'
        )
    return "\n".join(parts)


def draw(screens: list[tuple[str, Theme]], columns: int, rows: int) -> str:
    """Screens of `columns` by `rows`, two abreast."""
    width, height = columns * CELL_WIDTH + 2 * PADDING, rows * CELL_HEIGHT + 2 * PADDING
    total_width = min(len(screens), 2) * (width + GAP) - GAP
    total_height = (len(screens) + 1) // 2 * (height + GAP) - GAP
    parts = [
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{total_width}" '
            f'viewBox="0 0 {total_width} {total_height}" '
            f'font-family="{FONT}" font-size="13.3">'
        )
    ]
    for index, (screen, theme) in enumerate(screens):
        x, y = index % 2 * (width + GAP), index // 2 * (height + GAP)
        parts += [
            (
                f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="8" '
                f'fill="{theme.background}"/>'
            ),
            f'<g transform="translate({x + PADDING} {y + PADDING})">',
            draw_screen(screen, theme),
            "</g>",
        ]
    return "\n".join([*parts, "</svg>\n"])
