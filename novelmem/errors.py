"""The failures that a user can cure. Each message names the cause and the cure."""


class NovelmemError(Exception):
    """Base of every expected failure. The command line prints it and exits with 2."""


class InputError(NovelmemError):
    """A file, argument or setting can't be used as given."""


class StorageError(NovelmemError):
    """The book folder can't be read, written or locked."""


class ModelError(NovelmemError):
    """A model can't be loaded or reached, or gave nothing usable."""


class CapReached(ModelError):
    """The next call could pass the author's cap on cost, so it wasn't made."""
