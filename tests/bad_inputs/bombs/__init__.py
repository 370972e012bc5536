"""Files that are out to exhaust a reader. `python -m benchmarks.bad_files` measures each."""

from tests.bad_inputs.bombs import archives, crowds, pictures, sheets

CASES = archives.CASES | crowds.CASES | pictures.CASES | sheets.CASES
