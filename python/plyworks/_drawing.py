"""Boards as SVG, for notebooks."""

from html import escape

_CELL = 36
_MEN = dict(zip("kqrbnp", "♚♛♜♝♞♟", strict=True))
_ARROWS = "→↑←↓"
_STONES = {">^<v": "#b9bec7", "RULD": "#178a60", "ruld": "#e5634d"}
_PIECES = {"connect4": ("#f2c230", "#d8403a"), "blokus": ("#7440c0", "#f08c22")}


def _text(words: str, style: str = "") -> str:
    return f'<text x="18" y="19" dominant-baseline="central" {style}>{escape(words)}</text>'


def _square(colour: str, inset: int = 0) -> str:
    size = _CELL - 2 * inset
    return f'<rect x="{inset}" y="{inset}" width="{size}" height="{size}" fill="{colour}"/>'


def _disc(colour: str) -> str:
    return f'<circle cx="18" cy="18" r="15" fill="{colour}"/>'


def _cell(game: str, glyph: str | None, is_dark: bool) -> str:
    if game in ("chess", "inverse"):
        ground = _square("#b08860" if is_dark else "#eee0c4")
        if glyph is None or glyph.lower() not in _MEN:
            return ground
        fill = "#fff" if glyph.isupper() else "#222"
        style = f'font-size="32" fill="{fill}" stroke="#222" stroke-width="0.8"'
        # The second character keeps a pawn from turning into an emoji.
        return ground + _text(_MEN[glyph.lower()] + "\ufe0e", style)
    if game == "bacteria" and glyph:
        [(glyphs, colour)] = [entry for entry in _STONES.items() if glyph in entry[0]]
        shape = _square(colour, 3) if glyph.islower() and glyph != "v" else _disc(colour)
        return shape + _text(_ARROWS[glyphs.index(glyph)], 'font-size="20" fill="#fff"')
    colour = _PIECES[game][glyph != "X"] if glyph and game in _PIECES else "#fff"
    mark = _text(glyph, 'font-size="14" fill="#0008"') if glyph else ""
    if game == "connect4":
        return _square("#2b62b8") + _disc(colour) + mark
    return _square("#d5d3cc") + _square(colour, 1) + mark


def html(
    spec: str, rows: list[list[str | None]] | None, diagram: str, turn: str, outcome: str | None
) -> str:
    status = f"{turn} to move" if outcome is None else f"outcome: {outcome}"
    caption = f"<div>{escape(spec)}; {status}</div>"
    if rows is None:
        return f"<pre>{escape(diagram)}</pre>{caption}"
    game, height, width = spec.partition(":")[0], len(rows), len(rows[0])
    label = 'font-size="14" fill="#888"'
    cells = [
        (x + 1, y, _cell(game, glyph, (x + y) % 2 == 1))
        for y, row in enumerate(rows)
        for x, glyph in enumerate(row)
    ]
    for x in range(width):
        name = str(x + 1) if game == "connect4" else chr(ord("a") + x)
        cells.append((x + 1, height, _text(name, label)))
    cells += [(0, y, _text(str(height - y), label)) for y in range(height)]
    body = "".join(
        f'<g transform="translate({x * _CELL} {y * _CELL})">{shapes}</g>' for x, y, shapes in cells
    )
    box = f"0 0 {(width + 1) * _CELL} {(height + 1) * _CELL}"
    style = f'width="{min(420, (width + 1) * _CELL)}" text-anchor="middle" font-family="sans-serif"'
    return f'<svg viewBox="{box}" {style} role="img"><title>{escape(diagram)}</title>{body}</svg>{caption}'
