"""The reasons why a scenario gets no verdict."""


class InputError(Exception):
    """The input cannot be run. The message is one line, for the user."""


class UnsupportedError(InputError):
    """The scenario is valid, but uses something that this tool does not implement."""

    def __init__(self, feature: str) -> None:
        super().__init__(f"not supported under PhysX: {feature}")
