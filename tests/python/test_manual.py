"""The manual's Python, and the example notebook."""

import doctest
import re

import nbclient
import nbformat
import pytest


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manual_prints_what_it_says(page, examples, monkeypatch):
    monkeypatch.chdir(examples.parent)
    names = {}
    blocks = re.findall(r"```(python|pycon)\n(.*?)```", (examples.parent / page).read_text(), re.S)
    assert blocks
    for kind, text in blocks:
        if kind == "python":
            exec(text, names)
            continue
        session = doctest.DocTestParser().get_doctest(text, names, page, page, 0)
        assert (
            not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            .run(session, clear_globs=False)
            .failed
        )
        names = session.globs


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
