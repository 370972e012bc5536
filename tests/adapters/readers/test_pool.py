import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from PIL import Image

from tallyport.adapters.readers.limits import MB
from tallyport.adapters.readers.pool import ReaderFailedError, Readers
from tests.adapters.readers.drawing import CARD, card, texts

UNGUARDED_SCRIPT = """
import sys
from pathlib import Path
from tallyport.adapters.readers import archive, pool

print("started", flush=True)
reading = pool.Readers().read(Path(sys.argv[1]))
print(sorted({"cv2", "numpy", "onnxruntime", "pypdfium2"} & set(sys.modules)))
print(reading.pages[0].lines[0].text, flush=True)
input()
"""


@pytest.fixture
def flyer(path):
    card().save(path, "PNG")
    return path


def start(readers):
    before = set(psutil.Process().children())
    readers.warm()
    (child,) = set(psutil.Process().children()) - before
    return child


def test_a_plain_script_stays_light_and_takes_the_child_with_it_when_killed(flyer, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(UNGUARDED_SCRIPT)
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, script, flyer], text=True, **pipes) as parent:
        printed = [parent.stdout.readline().strip() for _ in range(3)]
        parent.kill()
        # The child shares this pipe, which therefore ends only when both are gone.
        _, complaints = parent.communicate(timeout=60)
    assert (printed, complaints) == (["started", "[]", CARD[0]], "")


def test_the_child_outlasts_ctrl_c_is_replaced_when_killed_and_ends_on_close(flyer):
    with Readers() as readers:
        first = start(readers)
        with ThreadPoolExecutor(1) as threads:
            reading = threads.submit(readers.read, flyer)
            others = set(psutil.Process().children())
            first.kill()
            assert texts(reading.result().pages[0].lines) == CARD
        (child,) = set(psutil.Process().children()) - others
        if os.name == "posix":
            child.send_signal(signal.SIGINT)
        readers.read(flyer)
        assert child.is_running()
    assert not child.is_running()
    with pytest.raises(ReaderFailedError, match="closed"):
        readers.read(flyer)


def test_only_the_file_that_exhausts_memory_fails(flyer, tmp_path):
    huge = tmp_path / "huge"
    Image.new("1", (10_500, 10_500), 1).save(huge, "PNG")
    with Readers(memory_bytes=450 * MB) as readers, ThreadPoolExecutor(4) as threads:
        guilty, *others = (threads.submit(readers.read, file) for file in [huge, *[flyer] * 3])
        with pytest.raises(ReaderFailedError, match="memory limit of 450 MB"):
            guilty.result()
        assert [texts(other.result().pages[0].lines) for other in others] == [CARD] * 3


def test_the_time_limit_is_named(flyer):
    with Readers(seconds_per_page=0) as readers, pytest.raises(ReaderFailedError, match="time"):
        readers.read(flyer)
