import pytest

from agentsec_core import Action, Auditor, Guard, Judge
from agentsec_core.live import LivePolicy
from agentsec_core.settings import folder_settings


@pytest.fixture
def auditor(state):
    with Auditor() as auditor:
        yield auditor


@pytest.fixture
def live(auditor):
    return LivePolicy(auditor=auditor)


@pytest.fixture
def new_guard(auditor):
    return lambda **options: Guard(auditor=auditor, **options)


@pytest.fixture
def outcome(state):
    """`outcome(command)` from one long-lived judge, which is made at the first call."""
    judges = []

    def outcome(command, cwd="/srv/app"):
        judges[:] = judges or [Judge()]
        decision = judges[0].decide(Action("bash", {"command": command}, cwd))
        assert decision.coverage.status != "unavailable", decision.reason
        return decision.outcome

    return outcome


@pytest.fixture
def admin(state, tmp_path, monkeypatch, write):
    """`admin(text)` writes the administrator's settings, which in these tests root need not own."""

    def admin(text):
        settings = folder_settings(write(tmp_path / "admin/settings.yaml", text).parent)
        for module in ("scanner.engine", "guard", "live"):
            monkeypatch.setattr(f"agentsec_core.{module}.admin_settings", lambda: settings)

    return admin
