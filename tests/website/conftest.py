import pytest

from tests.website.serving import at, chromium, served, settled, visit


@pytest.fixture(scope="module")
def site():
    with served() as address:
        yield address


@pytest.fixture(scope="module")
def browser(site):
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def loaded(browser, site):
    with visit(browser, site) as page:
        yield settled(page)


@pytest.fixture
def page(loaded):
    return at(loaded)
