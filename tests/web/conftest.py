import pytest

from tests.support.browser import chromium, serving
from tests.support.compiled_site import compiled_site
from ticktape_web.site.folder import write_site


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return compiled_site(tmp_path_factory)


@pytest.fixture(scope="session")
def site_url(site, tmp_path_factory):
    """The site, in a sub-folder of a static host."""
    root = tmp_path_factory.mktemp("host")
    write_site(site, root / "games" / "ticktape")
    with serving(root) as host:
        yield f"{host.url}games/ticktape/"


@pytest.fixture(scope="module")
def browser():
    """For one module only: Playwright keeps an event loop running, which asyncio tests mind."""
    with chromium() as running:
        yield running
