"""What only a real process shows: signals, pipes and their encodings."""

import os
import subprocess
import sys

import pytest

BOOKOFWAR = [sys.executable, "-m", "bookofwar"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


@posix_only
@pytest.mark.parametrize("arguments", [["units"], ["check", "10 Ogres", "--json"], ["--version"], ["--help"]])
def test_a_reader_that_leaves_early_causes_no_traceback(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with os.fdopen(writer) as pipe:
        run = subprocess.run([*BOOKOFWAR, *arguments], stdout=pipe, stderr=subprocess.PIPE, env=buffered)
    assert (run.returncode, run.stderr) == (1, b"")


def test_a_name_that_the_output_cannot_carry_does_not_stop_the_report(folder):
    (folder / "army.toml").write_text('name = "Гвардия Ünïcode"\n[[units]]\ntype = "Ogres"\nfigures = 2', "utf-8")
    as_on_windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    output = subprocess.check_output([*BOOKOFWAR, "check", "army.toml"], env=as_on_windows, encoding="cp1252")
    assert "??????? Ünïcode: 2 figures" in output
