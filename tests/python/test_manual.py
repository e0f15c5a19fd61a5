"""The manual's Python."""

import doctest
import re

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
