import pytest

from overshare.scanning import ingest
from overshare.sources.files import read_path
from overshare.sources.table import TableOptions
from tests.backend.store.sites import serve_site


@pytest.fixture
def store(services):
    return services.store


@pytest.fixture
def import_path(store, detector):
    return lambda path, **options: ingest(store, detector, read_path(path, TableOptions(**options)), source=path.name)


@pytest.fixture
def site(monkeypatch):
    with serve_site(monkeypatch) as site:
        yield site
