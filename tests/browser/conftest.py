import pytest

from nimlib.course import syllabus
from tests.servers import present


def pytest_generate_tests(metafunc):
    if sample := metafunc.definition.get_closest_marker("sample"):
        lessons = syllabus.lessons()
        numbers = lessons if metafunc.config.getoption("every_lesson") else sample.args
        notebooks = [lessons[number] for number in numbers]
        metafunc.parametrize("notebook", notebooks, ids=lambda notebook: notebook.path.stem)


@pytest.fixture(scope="session")
def course():
    """The real course, served by `nimlib present`. A page of `site` costs about half as much."""
    with present() as server:
        yield server


@pytest.fixture(params=["course", "site"], ids=["voila", "site"])
def host(request):
    return request.getfixturevalue(request.param)
