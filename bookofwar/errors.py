"""The one error that users are meant to see."""


class BadInput(ValueError):
    """Something the user gave cannot be used. Each problem names its place and its cause."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems
