import pytest

from tests.servers import present


@pytest.fixture(scope="module")
def course():
    """The real course, served by `nimlib present`."""
    with present() as server:
        yield server
