"""Finding the forms among the files that were handed in. Each is known by what is in it."""

import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from attrs import frozen

from decisiontree.common.errors import InputError, require
from decisiontree.common.text import folded
from decisiontree.files.disk import blaming
from decisiontree.homework.exercises import Exercise
from decisiontree.homework.forms import Form, read_form
from decisiontree.homework.roster import as_typed
from decisiontree.show.words import visible

MOST_BYTES = 200_000  # in a form
MOST_FILES = 20_000
LITTER = ("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini")


@frozen
class Returned:
    """A file that was handed in. It has a form, or else a problem."""

    name: str
    text: str = ""
    form: Form | None = None
    problem: str = ""


def files_in(place: Path) -> Iterator[Returned]:
    """The files in a folder or a zip archive. An archive is only read, and is never unpacked."""
    with blaming(place):
        if place.is_dir():
            paths = [
                path
                for path in sorted(place.rglob("*"))
                if path.is_file() and not path.is_symlink()
            ]
            require(len(paths) <= MOST_FILES, f"it has more than {MOST_FILES:,} files")
            for path in paths:
                if not is_litter(name := path.relative_to(place).as_posix()):
                    yield from_file(path, name)
        elif place.suffix.lower() == ".zip":
            yield from files_in_archive(place)
        else:
            place.stat()
            yield from_file(place, place.name)


def files_in_archive(place: Path) -> Iterator[Returned]:
    try:
        archive = zipfile.ZipFile(place)
    except zipfile.BadZipFile:
        raise InputError("it is not a zip archive that we can open; it may be incomplete") from None
    with archive:
        require(len(archive.infolist()) <= MOST_FILES, f"it has more than {MOST_FILES:,} files")
        for member in archive.infolist():
            if member.is_dir() or is_litter(member.filename):
                continue
            try:
                # The other methods of compression would unpack far more than we ask to read.
                require(member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED), "")
                with archive.open(member) as file:
                    content = file.read(MOST_BYTES + 1)
            except (InputError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
                yield Returned(
                    member.filename,
                    problem="it is damaged, locked, or compressed in an unusual way",
                )
            else:
                yield from_bytes(content, member.filename)


def is_litter(name: str) -> bool:
    return any(part in LITTER or part.startswith("._") for part in PurePosixPath(name).parts)


def from_file(path: Path, name: str) -> Returned:
    try:
        with path.open("rb") as file:
            return from_bytes(file.read(MOST_BYTES + 1), name)
    except OSError as error:
        return Returned(name, problem=str(error.strerror).lower())


def from_bytes(content: bytes, name: str) -> Returned:
    text = "\n".join(content.decode("utf-8-sig", "replace").replace("\r\n", "\n").split("\r"))
    try:
        require("\0" not in text, "it is not UTF-8 text")
        require(len(content) <= MOST_BYTES, "it is too large to be a form")
        form = read_form(text)
        require(any(form.answers.values()), "it has not been filled in")
    except InputError as error:
        return Returned(name, problem=str(error))
    return Returned(name, text, form)


def owner_of(form: Form, exercises: Sequence[Exercise]) -> Exercise | None:
    """Whose form it is. The sheet's code decides, and a form without one goes by its name or ID."""
    if form.code:
        return next((e for e in exercises if e.code == form.code.lower()), None)
    named = (e for e in exercises if folded(visible(e.student)) == folded(form.student))
    by_id = (e for e in exercises if as_typed(form.student) in map(as_typed, e.ids))
    return next(named, None) or next(by_id, None)
