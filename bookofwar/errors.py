"""The one error that users are meant to see, and the exit statuses."""

BAD_INPUT = 2
INTERRUPTED = 130


class BadInput(ValueError):
    """Something the user gave cannot be used. Each problem names its place and its cause."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems
