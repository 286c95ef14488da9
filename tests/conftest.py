import pytest

pytest.register_assert_rewrite("tests.playing")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real library, settings or locks."""
    folder = tmp_path / "pavor home"
    monkeypatch.setenv("PAVOR_HOME", str(folder))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder
