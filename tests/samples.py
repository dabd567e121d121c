"""The output that the manual prints under its commands. A line of `...` stands for any lines."""

import contextlib
import io
import re
import shlex
from collections import Counter

from bookofwar.cli.main import main

CUT = "..."
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.+)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def printed_by(command):
    """The lines of a command that succeeds, from both streams, as a terminal shows them."""
    program, *arguments = shlex.split(command.replace("\\\n", ""), comments=True)
    assert program == "bookofwar", command
    screen = io.StringIO()
    with contextlib.redirect_stdout(screen), contextlib.redirect_stderr(screen):
        try:
            main(arguments)
        except SystemExit as stop:
            assert not stop.code, f"{command}\n{screen.getvalue()}"
    return lines_of(screen.getvalue())


def lines_of(text):
    return [line.rstrip() for line in text.rstrip().splitlines()]


def shows(sample, printed):
    pattern = "".join(r"(?:.*\n)*?" if line == CUT else re.escape(line) + "\n" for line in sample)
    return bool(re.fullmatch(pattern, "".join(f"{line}\n" for line in printed)))


def refreshed(sample, printed):
    """The same parts of the new output. Each is found by its words, since its numbers may all have changed."""
    parts = [part.strip("\n").splitlines() for part in "\n".join(["", *sample, ""]).split(f"\n{CUT}\n")]
    result, done = [], 0
    for place, part in enumerate(parts):
        if part:
            start, end = _most_like(part, printed, done)
            start, end = start if place else 0, end if place < len(parts) - 1 else len(printed)
            result += [CUT] * (start > done) + printed[start:end]
            done = end
    return result + [CUT] * (done < len(printed))


def _most_like(part, printed, first):
    """Whole paragraphs, unless that would more than double it."""

    def words(lines):
        return Counter(" ".join(re.findall(r"[^\W\d]+", line)) for line in lines if line)

    def likeness(at):
        """A line that comes only once says most about the place."""
        return sum(count / everywhere[line] for line, count in (wanted & words(printed[at : at + len(part)])).items())

    wanted, everywhere = words(part), words(printed)
    start = max(range(first, max(len(printed) - len(part), first) + 1), key=likeness)
    end = min(start + len(part), len(printed))
    breaks = [first - 1, *(at for at in range(first, len(printed)) if not printed[at]), len(printed)]
    before = min(breaks[:-1], key=lambda at: abs(at + 1 - start))
    after = min((at for at in breaks if at > before + 1 or at == len(printed)), key=lambda at: abs(at - end))
    return (before + 1, after) if after - before <= 2 * len(part) + 2 else (start, end)
