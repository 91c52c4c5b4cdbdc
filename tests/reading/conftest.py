import pytest


@pytest.fixture
def save(tmp_path):
    def write(text, name="a.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write
