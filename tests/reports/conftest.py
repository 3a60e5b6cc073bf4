import pytest

from trustladder.store import Store


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "trustladder.db") as opened:
        yield opened
