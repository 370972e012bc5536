"""How the networks are run."""

from __future__ import annotations

import os
import threading
from functools import cache

import cv2
import numpy as np

from tallyport.adapters.readers.limits import MB
from tallyport.adapters.readers.pixels import Pixels

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is read on import.

import onnxruntime


@cache
def _share_one_arena() -> None:
    """In one block, freed buffers join up again. Only the part ever used takes real memory."""
    onnxruntime.create_and_register_allocator(
        onnxruntime.OrtMemoryInfo(
            "Cpu",
            onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR,
            0,
            onnxruntime.OrtMemType.DEFAULT,
        ),
        onnxruntime.OrtArenaCfg({"initial_chunk_size_bytes": 512 * MB}),
    )


class Session:
    """One copy of a network, which any number of threads may run."""

    def __init__(self, source: bytes) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # No two inputs have the same shape.
        # Each buffer is then freed as soon as it can be, which lowers the peak by a fifth.
        options.enable_mem_reuse = False
        options.execution_order = onnxruntime.ExecutionOrder.PRIORITY_BASED
        _share_one_arena()
        options.add_session_config_entry("session.use_env_allocators", "1")
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(source, options, ["CPUExecutionProvider"])
        # It would keep the source, only to load it again for another kind of processor.
        self._session.disable_fallback()
        self._session._model_bytes = None

    def run(self, values: Pixels) -> Pixels:
        output: Pixels = self._session.run(None, {"x": values})[0]
        return output


class Model:
    """A network that looks at a picture, once one of the cores is free."""

    def __init__(self, source: bytes, cores: threading.Semaphore) -> None:
        self._session, self._cores = Session(source), cores

    def run(self, pixels: Pixels) -> Pixels:
        with self._cores:
            planes = np.array([cv2.split(pixels)], np.float32)
            planes *= 2 / 255
            planes -= 1
            output: Pixels = self._session.run(planes)[0]
        return output
