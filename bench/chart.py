"""Draws speed-ups as an SVG bar chart."""

import math
from html import escape

LABELS, BARS, ROW = 330, 330, 30


def bar_chart(title: str, ratios: dict[str, float]) -> str:
    """The scale is logarithmic and starts at 1, as the ratios span two orders of magnitude."""
    longest = math.log(max(*ratios.values(), 2))
    height = ROW * (len(ratios) + 1) + 20
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{LABELS + BARS + 70}" height="{height}"'
        ' font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="10" y="22" font-weight="bold">{escape(title)}</text>',
    ]
    for row, (label, ratio) in enumerate(ratios.items(), start=1):
        top, width = ROW * row + 10, round(BARS * max(math.log(ratio), 0) / longest)
        parts += [
            f'<text x="{LABELS - 10}" y="{top + 15}" text-anchor="end">{escape(label)}</text>',
            f'<rect x="{LABELS}" y="{top}" width="{width}" height="20" fill="#3b7dbf"/>',
            f'<text x="{LABELS + width + 6}" y="{top + 15}">{ratio:.1f}x</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])
