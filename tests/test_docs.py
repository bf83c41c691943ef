import re

import pytest


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_samples_print_what_their_comments_say(root, page, capsys, monkeypatch):
    monkeypatch.chdir(root)
    code = "\n".join(
        re.findall(r"```python\n(.*?)```", (root / page).read_text("utf-8"), re.DOTALL)
    )
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", code, re.MULTILINE) != []
