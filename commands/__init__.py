"""The commands, one module for each family. The table loads a family when it is first needed."""

from pbem.dispatch.table import TABLE

__all__ = ["TABLE"]
