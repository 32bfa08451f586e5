import logging
from asyncio import CancelledError

import pytest

from config.hosting.logs import MaskingFormatter, WorthReading, mask

SECRET = "x7Qp-2LmZr9_VbN4tKc8WdYe"


@pytest.mark.parametrize(
    "line",
    [
        f'"GET /join/{SECRET}/ HTTP/1.1" 200',
        f'"WebSocket /watch/{SECRET}/socket/" [accepted]',
        f"Not Found: /link/{SECRET}",
        f"Not Found: /mistyped/{SECRET}/",
        f'"GET /signin/?next=%2Flink%2F{SECRET}%2F HTTP/1.1" 200',
        f"DETAIL: Key (invite_secret)=({SECRET}) already exists.",
    ],
)
def test_a_secret_is_masked_wherever_it_stands(line):
    assert SECRET[:8] not in mask(line)
    assert mask(line).startswith(line[:6])


def test_a_plain_looking_secret_is_masked_by_its_place():
    assert mask("/join/abcdef/ redis://:hunter@host") == "/join/***/ redis://:***@host"


def test_a_traceback_is_masked_and_still_useful():
    error = LookupError(f"RedisSingleShardConnection lost /watch/{SECRET}/ in views/join.py")
    record = logging.makeLogRecord({"msg": "Failed", "exc_info": (LookupError, error, None)})
    assert MaskingFormatter().format(record) == (
        "Failed\nLookupError: RedisSingleShardConnection lost /watch/***/ in views/join.py"
    )


@pytest.mark.parametrize(("error", "kept"), [(CancelledError(), False), (KeyError(), True)])
def test_an_abandoned_request_is_no_failure(error, kept):
    said = f"{type(error).__name__} exception in shielded future"
    failure = {"name": "asyncio", "msg": said, "exc_info": (type(error), error, None)}
    assert WorthReading().filter(logging.makeLogRecord(failure)) is kept
