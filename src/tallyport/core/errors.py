"""Errors that end a command with a message instead of a traceback."""


class UsageError(ValueError):
    """A wrong call: an argument, a setting or a pack file that cannot be used."""


class TransitionError(Exception):
    """An event that the subject's state does not allow, or no longer allows."""


class OutageError(TransitionError):
    """A service that the work needs is away. Nothing was changed, and the work is still due."""
