"""What troupe-editor says when it is not to open a window, or cannot."""

import os
import subprocess
import sys

NO_DISPLAY = {name: value for name, value in os.environ.items() if name != "DISPLAY"}


def run(*arguments):
    return subprocess.run(
        [sys.argv[1], *arguments], env=NO_DISPLAY, capture_output=True, text=True, check=False
    )


for option, words in [("--version", "troupe-editor "), ("--help", "[FILE…]")]:
    result = run(option)
    assert result.returncode == 0 and words in result.stdout, result

result = run("story.troupe")
assert result.returncode == 1 and "no display" in result.stderr, result
assert len(result.stderr.splitlines()) == 1, result

result = run("--nonsense")
assert result.returncode != 0 and "--nonsense" in result.stderr, result
