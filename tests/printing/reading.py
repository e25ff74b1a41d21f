"""Reading printed things back."""

import html
import re
from io import BytesIO

from pypdf import PdfReader

from scorekeeper.printing.document import compose
from scorekeeper.printing.page import Page


def pages_in(content):
    return PdfReader(BytesIO(content)).pages


def text_of(*pages):
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def missing_from(pages, wanted):
    said = text_of(*pages)
    return [words for words in wanted if words not in said]


def words_on(kind, **context):
    """What a print template says, without the wait for a PDF."""
    markup = compose(f"print/{kind}.html", Page(), context).html
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def type_sizes(page):
    sizes = set()

    def note(text, page_matrix, text_matrix, font, size):
        if text.strip():
            sizes.add(round(abs(size * page_matrix[0] * text_matrix[0]), 1))

    page.extract_text(visitor_text=note)
    return sizes
