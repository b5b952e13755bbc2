"""Reads the samples, links and anchors of a Markdown page."""

import re
from collections import namedtuple

Sample = namedtuple("Sample", "line label text")

FENCE = re.compile(r"^( *)(`{3,}|~{3,})([^`\n]*)\n(.*?)^ *\2 *$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"""\]\(<?([^)\s>]+)  # [text](target) and ![text](target)
                    | \b(?:src|href)="([^"]+)"  # HTML
                    | ^\[[^\]^]+\]:\ +(\S+)  # [name]: target""", re.MULTILINE | re.VERBOSE)


def line_of(match):
    return match.string.count("\n", 0, match.start()) + 1


def samples(page):
    for match in FENCE.finditer(page):
        indent, _, label, text = match.groups()
        yield Sample(line_of(match), label.split(), re.sub(f"(?m)^{indent}", "", text))


def prose(page):
    """The page with its samples blanked, so that its lines keep their numbers."""
    return FENCE.sub(lambda match: "\n" * match[0].count("\n"), page)


def links(page):
    for match in LINK.finditer(re.sub(r"`[^`\n]*`", "code", prose(page))):
        yield line_of(match), match[match.lastindex]


def anchors(page):
    """The names that GitHub gives to the headings, and any that the page sets itself."""
    names = set(re.findall(r'<a (?:id|name)="([^"]+)"', page))
    for heading in re.findall(r"(?m)^#+ +(.*?) *$", prose(page)):
        heading = re.sub(r"\]\([^)]*\)", "", heading)
        name = stem = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        repeats = 0
        while name in names:
            repeats += 1
            name = f"{stem}-{repeats}"
        names.add(name)
    return names
