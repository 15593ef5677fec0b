import pytest

from tests.website.serving import chromium, served


@pytest.fixture(scope="module")
def site():
    with served() as address:
        yield address


@pytest.fixture(scope="module")
def browser(site):
    with chromium() as launched:
        yield launched
