"""What only a real process shows: signals, pipes and their encodings."""

import os
import signal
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


@posix_only
def test_ctrl_c_ends_a_first_compile_outright_and_leaves_nothing_in_the_cache(folder):
    """The signal is raised from within the compiler, once it is at work."""
    script = """
import signal, numba.core.compiler
from bookofwar.cli.main import main
signal.signal(signal.SIGINT, signal.default_int_handler)
numba.core.compiler.compile_extra = lambda *_, **__: signal.raise_signal(signal.SIGINT)
main(["variance", "--simulate", "100"])
"""
    cold = os.environ | {"BOOKOFWAR_CACHE": str(folder)}
    run = subprocess.run([sys.executable, "-c", script], env=cold, capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (-signal.SIGINT, "")
    assert [line.split()[0] for line in run.stderr.splitlines()] == ["Compiling"]
    assert not [path for path in folder.rglob("*") if path.is_file()]


@pytest.mark.parametrize("arguments", [["duel", "Pikemen", "Ogres"], ["variance", "--simulate", "100"]])
def test_a_cache_that_cannot_be_written_gets_a_message(folder, arguments):
    (folder / "file").touch()
    blocked = os.environ | {"BOOKOFWAR_CACHE": str(folder / "file" / "cache")}
    run = subprocess.run([*BOOKOFWAR, *arguments], env=blocked, capture_output=True, text=True)
    assert (run.returncode, run.stdout, len(run.stderr.splitlines())) == (2, "", 1)
    assert "Set BOOKOFWAR_CACHE" in run.stderr
