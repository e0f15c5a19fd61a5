import pytest
from levels import IS_LIGHT

if IS_LIGHT:
    pytest.skip("a kernel takes seconds to start", allow_module_level=True)

import nbclient
import nbformat


def test_the_notebook_runs(examples, tmp_path, monkeypatch):
    for name in "IPYTHONDIR", "JUPYTER_RUNTIME_DIR", "MPLCONFIGDIR":
        monkeypatch.setenv(name, str(tmp_path))
    notebook = nbformat.read(examples / "textbook.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path, timeout=300)
    shown = [out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", [])]
    pages = [each.get("text/html", "") for each in shown]
    assert any("image/png" in each for each in shown)
    assert any(page.startswith("<iframe") for page in pages)
    assert any(page.startswith("<table") for page in pages)
