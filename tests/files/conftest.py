import pytest

from bookofwar.errors import BadInput


@pytest.fixture
def file(tmp_path):
    """Writes text or bytes to a file of this name, and gives its path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def refusal():
    """The message with which a reader refuses these arguments."""

    def message(reader, *arguments, **options):
        with pytest.raises(BadInput) as error:
            reader(*arguments, **options)
        return str(error.value)

    return message
