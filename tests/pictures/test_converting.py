"""The converter's process: one at a time, bounded, and harmless when it fails."""

import io
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest
from filelock import FileLock
from PIL import Image

from characters.limits import MB
from characters.pictures import converting
from characters.pictures.converter import NICENESS
from characters.pictures.terms import MAX_MEMORY_MB, PictureError
from tests.pictures.files import halves, saved

PNG = saved(halves(), "PNG")
SUCCEED = """print('{"width": 1, "height": 1, "facts": {}}')"""
on_linux = pytest.mark.skipif(
    sys.platform != "linux", reason="Only Linux limits a process's memory"
)


@pytest.fixture(autouse=True)
def _own_folders(settings, tmp_path, monkeypatch):
    settings.FRAY_DATA = tmp_path
    for name in ("locks", "temporary"):
        (tmp_path / name).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    yield
    assert not list((tmp_path / "temporary").iterdir())


@pytest.fixture
def stand_in(monkeypatch):
    def use(code):
        monkeypatch.setattr(converting, "COMMAND", (sys.executable, "-S", "-c", code))

    return use


def convert(content=PNG, side=50):
    return converting.convert(io.BytesIO(content), side)


def test_a_picture_is_converted_to_the_size_asked_for_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    picture = convert(side=40)
    assert Image.open(io.BytesIO(picture.content)).size == picture[1:3] == (40, 20)


def test_the_converters_refusal_keeps_its_message_for_translation():
    with pytest.raises(PictureError) as refused:
        convert(PNG[:60])
    assert "%(kind)s picture is damaged" in refused.value.message
    assert refused.value.values == {"kind": "PNG"}


def test_a_file_may_be_50_mb(stand_in):
    stand_in(SUCCEED)
    assert convert(PNG.ljust(50 * MB)).width == 1
    with pytest.raises(PictureError, match="at most 50 MB"):
        convert(PNG.ljust(50 * MB + 1))


def test_a_killed_converter_is_a_clear_message_and_the_next_one_runs(stand_in):
    stand_in("import os; os.kill(os.getpid(), 9)")
    with pytest.raises(PictureError, match="cut short, perhaps for lack of memory"):
        convert()
    stand_in(SUCCEED)
    assert convert().width == 1


def test_a_hung_converter_is_ended(stand_in, monkeypatch):
    before = set(psutil.Process().children())
    stand_in("import time; time.sleep(60)")
    monkeypatch.setattr(converting, "MAX_SECONDS", 0.1)
    with pytest.raises(PictureError, match="seconds to convert"):
        convert()
    assert set(psutil.Process().children()) <= before


def test_a_converter_that_cannot_start_is_a_clear_message(monkeypatch, tmp_path):
    monkeypatch.setattr(converting, "COMMAND", (str(tmp_path / "gone"),))
    with pytest.raises(PictureError, match="cannot convert pictures just now"):
        convert()


def test_pictures_are_converted_one_at_a_time(stand_in, tmp_path):
    mark = repr(str(tmp_path / "at work"))
    stand_in(f"import os, time; os.mkdir({mark}); time.sleep(0.05); os.rmdir({mark}); {SUCCEED}")
    with ThreadPoolExecutor(4) as pool:
        assert [each.width for each in pool.map(convert, [PNG] * 4)] == [1] * 4


def test_the_line_has_an_end_and_so_has_the_wait(stand_in, tmp_path, monkeypatch):
    stand_in(SUCCEED)
    with ExitStack() as held:
        for number in range(converting.MAX_WAITING):
            held.enter_context(FileLock(tmp_path / "locks" / f"picture-{number}.lock"))
        with pytest.raises(PictureError, match="busy with other pictures"):
            convert()
        with pytest.raises(PictureError, match="PDF"):
            convert(b"%PDF-1.7")
    monkeypatch.setattr(converting, "MAX_WAIT_SECONDS", 0.01)
    with FileLock(tmp_path / "locks" / "picture.lock"), pytest.raises(PictureError, match="busy"):
        convert()
    assert convert().width == 1


def tell_restraints(file):
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_DATA)
    return file, {"nice": os.nice(0), "memory": limit}


@on_linux
@pytest.mark.exhaustive
def test_the_converter_yields_to_the_server_and_has_a_memory_limit():
    facts = converting.convert(io.BytesIO(PNG), 50, tell_restraints).facts
    assert facts == {"nice": min(os.nice(0) + NICENESS, 19), "memory": MAX_MEMORY_MB * MB}


@pytest.mark.exhaustive
def test_neither_process_loads_the_others_libraries():
    def loaded(code):
        command = [sys.executable, "-c", f"import sys; {code}; print(*sys.modules)"]
        environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
        return set(subprocess.check_output(command, text=True, env=environment).split())

    assert "django" not in loaded("import characters.pictures.converter, combat.maps.vtt")
    assert not {"characters.pictures.decoding", "pyvips"} & loaded(
        "import config.asgi, config.urls"
    )
