"""Makes PDFs with WeasyPrint. WeasyPrint is not thread-safe, so a server uses renderer.py."""

import contextlib
import io
import os
import sys
from functools import cache, lru_cache
from importlib import import_module
from typing import Any

from scorekeeper.printing.document import Document

_INSTALL = {
    "darwin": "brew install pango",
    "win32": "pacman -S mingw-w64-x86_64-pango (in MSYS2)",
}
INSTALL_PANGO = _INSTALL.get(
    sys.platform, "apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0"
)
_MAC_LIBRARIES = "DYLD_FALLBACK_LIBRARY_PATH"


def make_pdf(document: Document) -> bytes | None:
    """Returns the document as a PDF, or None if the Pango library is not installed."""
    if (weasyprint := load_weasyprint()) is None:
        return None
    # Pango takes only text that can be written as UTF-8.
    html = document.html.encode(errors="replace").decode()
    pdf: bytes = weasyprint.HTML(string=html, url_fetcher=_no_fetching()).write_pdf(
        stylesheets=[_parsed(stylesheet) for stylesheet in document.stylesheets],
        font_config=_fonts(),
        pdf_variant="pdf/ua-1",
    )
    return pdf


@cache
def load_weasyprint() -> Any:
    """Imports and returns the WeasyPrint module, or returns None if Pango is not installed."""
    if sys.platform == "darwin":
        # macOS doesn't search Homebrew's folder for Pango. ctypes reads this at each search.
        usual = os.environ.get(_MAC_LIBRARIES, "/usr/local/lib:/usr/lib")
        os.environ[_MAC_LIBRARIES] = f"{usual}:/opt/homebrew/lib"
    try:
        # Without Pango, WeasyPrint prints a banner of its own before it raises.
        with contextlib.redirect_stdout(io.StringIO()):
            return import_module("weasyprint")
    except OSError:
        return None


def _no_fetching() -> Any:
    """Returns a URL fetcher that refuses every address, so that a PDF can't include a file."""
    return load_weasyprint().URLFetcher(allowed_protocols=())


@cache
def _fonts() -> Any:
    return load_weasyprint().text.fonts.FontConfiguration()


@lru_cache(maxsize=32)
def _parsed(stylesheet: str) -> Any:
    return load_weasyprint().CSS(string=stylesheet, url_fetcher=_no_fetching())
