import pytest

from bookofwar.files.roster import load_roster


@pytest.fixture(scope="session")
def t():
    """Finds a bundled troop type by name."""
    return load_roster().find
