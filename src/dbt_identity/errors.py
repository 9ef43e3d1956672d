class CommandError(Exception):
    """A failure that the user can put right. The command shows the message and no traceback."""
