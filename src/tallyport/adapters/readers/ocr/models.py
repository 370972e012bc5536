"""The model files, and how they are run."""

from __future__ import annotations

import os
from importlib.resources import files

import numpy as np

from tallyport.adapters.readers.pixels import Pixels

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is read on import.

import onnxruntime

DETECTOR = "PP-OCRv6_det_small.onnx"
RECOGNISER = "PP-OCRv6_rec_small.onnx"


class Model:
    """One copy of a network, which any number of threads may run, each on one core."""

    def __init__(self, name: str, *, keep_buffers: bool) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # No two inputs have the same shape.
        options.enable_cpu_mem_arena = keep_buffers
        options.log_severity_level = 3
        path = str(files("rapidocr") / "models" / name)
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map

    def run(self, pixels: Pixels) -> Pixels:
        planes = pixels.transpose(2, 0, 1)[None].astype(np.float32, order="C")
        planes *= 2 / 255
        planes -= 1
        output: Pixels = self._session.run(None, {"x": planes})[0][0]
        return output
