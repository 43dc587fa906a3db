import os
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from webapp.app import create_app

# No test may touch the rooms of a lab that is really in use.
os.environ["OLS_LAB_DATA_DIR"] = tempfile.mkdtemp(prefix="ols-lab-")
os.environ.pop("DATABASE_URL", None)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def client():
    app = create_app()
    app.testing = True
    return app.test_client()


@pytest.fixture(scope="session")
def fit(client):
    """POST /api/fit, which must succeed, and return its JSON."""

    def post(**form):
        reply = client.post("/api/fit", data=form)
        assert reply.status_code == 200, reply.text
        return reply.json

    return post
