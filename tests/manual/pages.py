"""The manual's pages, as Markdown reads them."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

from tests.hospital import CHECKOUT

PATTERNS = ("*.md", "docs/*.md", "vocab/**/*.md")


@dataclass(frozen=True)
class Page:
    path: Path

    def __str__(self):
        return str(self.path.relative_to(CHECKOUT))

    @property
    def tokens(self):
        return _parse(self.path)

    def blocks(self, *languages):
        """The fenced blocks in these languages, each as its language and its text."""
        fences = (token for token in self.tokens if token.type == "fence")
        return [(token.info, token.content) for token in fences if token.info in languages]

    @property
    def links(self):
        inline = (child for token in self.tokens for child in token.children or ())
        links = [child.attrs.get("href") or child.attrs.get("src") for child in inline]
        pictures = re.findall(r'<img src="(.*?)"', self.path.read_text(encoding="utf-8"))
        return [*filter(None, links), *pictures]

    @property
    def anchors(self):
        """As GitHub makes them from the headings."""
        starts = (n for n, token in enumerate(self.tokens) if token.type == "heading_open")
        titles = (self.tokens[n + 1].content.lower() for n in starts)
        return [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]


@cache
def _parse(path):
    return MarkdownIt().enable("table").parse(path.read_text(encoding="utf-8"))


PAGES = [Page(path) for pattern in PATTERNS for path in sorted(CHECKOUT.glob(pattern))]
