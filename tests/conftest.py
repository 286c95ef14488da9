import pytest

pytest.register_assert_rewrite("tests.playing")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real library, settings or locks."""
    folder = tmp_path / "pavor home"
    monkeypatch.setenv("PAVOR_HOME", str(folder))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder


def pytest_make_parametrize_id(val):
    """Some inputs are whole files, which make no name for a test."""
    return f"{type(val).__name__}-of-{len(val)}" if isinstance(val, str | bytes) and len(val) > 120 else None
