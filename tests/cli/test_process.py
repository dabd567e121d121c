"""What only a real process shows: signals, pipes and their encodings."""

import os
import subprocess
import sys
from pathlib import Path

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


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [["units"], ["check", "10 Ogres", "--json"]])
def test_a_full_disk_gets_one_line(arguments):
    with Path("/dev/full").open("w") as full:
        run = subprocess.run([*BOOKOFWAR, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (run.returncode, run.stderr) == (1, "Error: cannot write the output: No space left on device.\n")


def test_redirected_output_is_utf_8_whatever_the_code_page(folder):
    (folder / "army.toml").write_text('name = "Łucznicy"\n[[units]]\ntype = "Ogres"\nfigures = 2', "utf-8")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert "Łucznicy: 2".encode() in subprocess.check_output([*BOOKOFWAR, "check", "army.toml"], env=ascii_only)


def test_a_name_that_the_output_cannot_carry_does_not_stop_the_report(folder):
    (folder / "army.toml").write_text('name = "Гвардия Ünïcode"\n[[units]]\ntype = "Ogres"\nfigures = 2', "utf-8")
    as_on_windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    output = subprocess.check_output([*BOOKOFWAR, "check", "army.toml"], env=as_on_windows, encoding="cp1252")
    assert "??????? Ünïcode: 2 figures" in output
