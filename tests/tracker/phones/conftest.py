import pytest

from tests.phones_support import emptied, module_host


@pytest.fixture(scope="module")
def running_host(tmp_path_factory):
    with module_host(tmp_path_factory) as host:
        yield host


@pytest.fixture
def host(running_host):
    return emptied(running_host)
