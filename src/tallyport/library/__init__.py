"""The line without a database: one call from a file to its records."""

from tallyport.core.errors import UsageError
from tallyport.core.problems import RefusedError
from tallyport.library.records import Record, extract

__all__ = ["Record", "RefusedError", "UsageError", "extract"]
