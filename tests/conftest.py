import gc
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

# Containers often turn bytecode off. Every process that a test starts would compile the app anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks every browser test that is not a `journey` as a sweep, since each takes seconds."""
    for item in items:
        if "browser" in item.fixturenames and not item.get_closest_marker("journey"):
            item.add_marker("sweep")


def pytest_collection_finish():
    """Lets the garbage collector skip modules and collected tests, which last the whole run."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Turns a skip into a failure in CI, which installs everything that a test can need."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def pango():
    """Skips the test if Pango, which making a PDF needs, is not installed."""
    try:
        import weasyprint  # noqa: F401
    except OSError:
        pytest.skip(
            "PANGO IS MISSING, so no PDF was tested. Install it: `apt install libpango-1.0-0 "
            "libpangoft2-1.0-0 libharfbuzz-subset0` or `brew install pango`."
        )


pytest_plugins = [
    "tests.fixtures.apps",
    "tests.fixtures.servers",
    "tests.fixtures.browsers",
    "tests.fixtures.homes",
    "tests.fixtures.pocket",
]
