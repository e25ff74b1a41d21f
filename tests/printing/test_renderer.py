import os
from contextlib import closing

import psutil

from scorekeeper.printing.document import Document
from scorekeeper.printing.renderer import renderer
from scorekeeper.printing.typesetter import make_pdf
from tests.printing.reading import pages_in


def said(pdf):
    return pages_in(pdf)[0].extract_text()


def test_pdfs_are_made_in_a_process_of_low_priority(pango):
    with closing(renderer):
        assert said(renderer.run(make_pdf, Document("<title>Short</title><p>Hello"))) == "Hello"
        priority = psutil.Process(renderer.run(os.getpid)).nice()
    if psutil.POSIX:
        assert priority > psutil.Process().nice() or priority == 19
    else:
        assert priority == psutil.BELOW_NORMAL_PRIORITY_CLASS


def test_no_file_is_read_into_a_pdf(pango, tmp_path):
    (tmp_path / "extra.css").write_text('p::after { content: " from a file"; }')
    link = (tmp_path / "extra.css").as_uri()
    html = f'<title>Links</title><link rel="stylesheet" href="{link}"><p>Hello'
    assert said(make_pdf(Document(html, (f'@import "{link}";',)))) == "Hello"
