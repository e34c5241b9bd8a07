import pytest

from tests.servers import present
from tests.sites import build, hosted


@pytest.fixture(scope="module")
def course():
    """The real course, served by `nimlib present`."""
    with present() as server:
        yield server


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The real course as a site, under a sub-path of a plain static host."""
    with hosted(build(tmp_path_factory.mktemp("host") / "school" / "nim")) as server:
        yield server


@pytest.fixture(scope="module", params=["course", "site"], ids=["voila", "site"])
def host(request):
    return request.getfixturevalue(request.param)
