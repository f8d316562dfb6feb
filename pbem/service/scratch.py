"""Opens a copy of a database, which may be migrated and changed without harm."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from pbem.club.home import DATABASE, Home
from pbem.errors import HomeError
from pbem.settings import load_settings
from pbem.store.copies import copy_database
from pbem.store.kept_copies import SCRATCH


@contextmanager
def opened_copy(database: Path, home: Path) -> Iterator[Home]:
    """With the settings of `home`, and inside it, since it is as private."""
    settings = load_settings(home / "pbem.toml", os.environ)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix=SCRATCH, dir=home)))
        copy_database(database, folder / DATABASE)
        try:
            copy = stack.enter_context(Home(folder, settings))
        except HomeError as error:
            raise HomeError(str(error).replace(str(folder / DATABASE), str(database))) from None
        yield copy
