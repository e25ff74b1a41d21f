import pytest

from scorekeeper.printing.document import Document, compose
from scorekeeper.printing.page import Page
from scorekeeper.printing.typesetter import make_pdf
from tests.printing.reading import pages_in

WIDEST_FONT = 'html { font-family: "DejaVu Sans"; }'


@pytest.fixture(scope="session")
def printed(pango):
    """The pages of a PDF, set in the widest font that a machine may fall back on."""

    def pages(kind, paper="letter", large=False, **context):
        document = compose(f"print/{kind}.html", Page(paper, large), context)
        pdf = make_pdf(Document(document.html, (*document.stylesheets, WIDEST_FONT)))
        return pages_in(pdf)

    return pages
