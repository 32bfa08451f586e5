"""The process that converts one picture: `python -m characters.pictures.converter SIDE [UNWRAP]`.

Its input is the file. It writes a line of JSON, and then the picture unless that is a refusal.
"""

import faulthandler
import json
import os
import pkgutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO

from characters.limits import MB
from characters.pictures import kinds
from characters.pictures.terms import (
    MAX_MEMORY_MB,
    MAX_SECONDS,
    NO_MEMORY,
    Facts,
    Picture,
    PictureError,
)

# About half an ordinary share. At 10, a busy machine stretched two seconds of work to forty.
NICENESS = 3


def main(side: str, unwrap: str = "") -> None:
    _restrain()
    try:
        picture = _convert(sys.stdin.buffer, int(side), unwrap)
    except PictureError as error:
        _reply({"refusal": error.message, "values": error.values})
    except MemoryError:
        _reply({"refusal": NO_MEMORY, "values": {}})
    else:
        said = picture._asdict()
        content = said.pop("content")
        _reply(said, content)


def _restrain() -> None:
    # The server ends it sooner, unless the server itself has been killed.
    faulthandler.dump_traceback_later(MAX_SECONDS + 5, exit=True)
    if sys.platform != "win32":
        os.nice(NICENESS)
    if sys.platform == "linux":
        import resource

        given, _ = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= given <= MAX_MEMORY_MB * MB:
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_MB * MB, MAX_MEMORY_MB * MB))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # When a machine or a container runs out of memory, this is killed and not the server.
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")


def _convert(file: IO[bytes], side: int, unwrap: str) -> Picture:
    # Loading the libraries is work too, so it comes after the restraints.
    from characters.pictures import decoding, encoding, finishing

    file.seek(0)
    facts: Facts = {}
    if unwrap:
        file, facts = pkgutil.resolve_name(unwrap)(file)
    with file:
        decoded = decoding.decode(file, kinds.identify(file), side)
    image = finishing.finish(decoded)
    return Picture(encoding.compress(image), image.width, image.height, facts)


def _reply(said: dict[str, object], content: bytes = b"") -> None:
    sys.stdout.buffer.write(json.dumps(said).encode() + b"\n")
    sys.stdout.buffer.write(content)


if __name__ == "__main__":
    main(*sys.argv[1:])
