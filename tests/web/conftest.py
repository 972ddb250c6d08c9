import pytest

from tests.support.browser import Tab, built_site, chromium, new_profile, serving
from ticktape_web.site.folder import write_site


@pytest.fixture(scope="session")
def site_url(tmp_path_factory):
    """The site, in a sub-folder of a static host."""
    root = tmp_path_factory.mktemp("host")
    write_site(built_site(), root / "games" / "ticktape")
    with serving(root) as host:
        yield f"{host.url}games/ticktape/"


@pytest.fixture(scope="module")
def browser():
    """For one module only: Playwright keeps an event loop running, which asyncio tests mind."""
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def tab(browser, site_url):
    """One for all the tests of a module, since a start is slow."""
    opened = Tab(new_profile(browser), site_url)
    yield opened
    assert opened.errors == []
