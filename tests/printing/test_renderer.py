import subprocess
import sys
import time
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

import psutil
import pytest

from scorekeeper.printing.document import Document
from scorekeeper.printing.renderer import Renderer, RendererBusy, RendererFailed
from tests.printing.reading import pages_in

SHORT = Document("<title>Short</title><p>Hello")
ENDLESS = Document("<title>Long</title>" + "<p>Hello" * 200_000)


def said(pdf):
    return pages_in(pdf)[0].extract_text()


def until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    raise AssertionError("It never happened.")


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def renderer(pango):
    renderer = Renderer(in_hand=1)
    yield renderer
    renderer.close()


def test_one_humble_process_starts_with_the_first_pdf_and_is_replaced_if_it_dies(renderer):
    assert renderer.pid is None
    assert said(renderer.pdf(SHORT)) == "Hello"
    first = psutil.Process(renderer.pid)
    renderer.pdf(SHORT)
    assert renderer.pid == first.pid
    if psutil.POSIX:
        assert first.nice() > psutil.Process().nice() or first.nice() == 19
    first.kill()
    until(lambda: gone(first) and (not psutil.LINUX or first.num_threads() == 1))
    assert said(renderer.pdf(SHORT)) == "Hello"


def test_a_full_queue_refuses_and_a_crash_costs_one_pdf(renderer):
    with ThreadPoolExecutor() as threads:
        asked = [threads.submit(renderer.pdf, ENDLESS) for _ in range(2)]
        (refused,), (under_way,) = wait(asked, return_when=FIRST_COMPLETED)
        until(lambda: renderer.pid)
        psutil.Process(renderer.pid).kill()
    assert isinstance(refused.exception(), RendererBusy)
    assert isinstance(under_way.exception(), RendererFailed)
    assert said(renderer.pdf(SHORT)) == "Hello"


def test_a_pdf_that_takes_too_long_is_given_up(pango):
    renderer = Renderer(seconds=0.2)
    with pytest.raises(RendererFailed):
        renderer.pdf(ENDLESS)
    assert renderer.pid is None


def test_the_renderer_leaves_in_mid_page_when_its_server_is_killed(pango):
    server = """
from scorekeeper.printing.document import Document
from scorekeeper.printing.renderer import Renderer
renderer = Renderer()
renderer.pdf(Document("<p>Hello"))
print(renderer.pid, flush=True)
renderer.pdf(Document("<p>Hello" * 2_000_000))
"""
    with subprocess.Popen([sys.executable, "-c", server], stdout=subprocess.PIPE) as process:
        worker = psutil.Process(int(process.stdout.readline()))
        before = worker.cpu_times().user
        until(lambda: worker.cpu_times().user > before + 0.2)
        process.kill()
    until(lambda: gone(worker))


def test_no_file_is_read_into_a_pdf(typesetter, tmp_path):
    (tmp_path / "extra.css").write_text('p::after { content: " from a file"; }')
    link = (tmp_path / "extra.css").as_uri()
    html = f'<title>Links</title><link rel="stylesheet" href="{link}"><p>Hello'
    assert said(typesetter.pdf(html, (f'@import "{link}";',))) == "Hello"
