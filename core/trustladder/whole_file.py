"""Writing a file whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from trustladder.errors import InputError
from trustladder.messages import message


@contextmanager
def whole_file(file: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `file` once the block has ended well."""
    try:
        target = file.expanduser()
        if target.exists() and not target.is_file():  # a pipe or a device must not be replaced
            yield target
            return
        target = target.resolve()  # nor a link
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with TemporaryDirectory(prefix=f"{target.name[:50]}.partial-", dir=target.parent) as folder:
            yield (partial := Path(folder, target.name))
            with partial.open("rb+") as written:
                os.fsync(written.fileno())  # some disks only now say that they are full
            if target.exists():
                shutil.copymode(target, partial)
            partial.replace(target)
    except OSError as error:
        raise cannot_write(str(file), error) from error


def write_whole(file: Path, data: bytes) -> None:
    with whole_file(file) as partial:
        partial.write_bytes(data)


def cannot_write(name: str, error: Exception) -> InputError:
    cause = getattr(error, "strerror", None) or str(error)
    return InputError(message("cli.cannot_write", file=name, cause=cause))
