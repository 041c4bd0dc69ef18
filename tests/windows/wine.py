"""A Windows user's computer, under Wine. GTK has no accessibility there, so the editor is worked by
position, and what it did is read from its windows' titles and from its files."""

import itertools
import os
import subprocess
import time
from pathlib import Path

PACKAGE = Path(os.environ["TROUPE_WINDOWS_PACKAGE"])
SCREENSHOTS = PACKAGE / "screenshots"
PREFIX = Path(os.environ.setdefault("WINEPREFIX", str(Path.home() / "wine")))
DRIVE = PREFIX / "drive_c"
SPEAKER = Path.home() / "speaker.raw"
PATIENCE = 120


def wait(what, condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            photograph("failure")
            raise AssertionError(f"Waited in vain for {what}")
        time.sleep(0.3)
    return result


def start_desktop():
    # Windows has none of what the tests for Linux set.
    for name in list(os.environ):
        if name.startswith(("GDK_", "GSK_", "GTK_", "GSETTINGS_", "G_", "XDG_", "DBUS_", "ADW_", "GIO_")):
            del os.environ[name]
    os.environ.update(WINEDEBUG="-all", WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winepulse.drv=")
    (Path.home() / ".asoundrc").write_text(f'pcm.!default {{ type file slave.pcm null file "{SPEAKER}" }}\n')
    subprocess.run(["xset", "r", "off"], check=True)  # A slowly typed key must not repeat.
    SCREENSHOTS.mkdir(exist_ok=True)
    return subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL)


def windows_path(path):
    return "C:\\" + str(path.relative_to(DRIVE)).replace("/", "\\")


def run(*command, **options):
    """Wine's own services would hold a pipe open, so the output goes through a file."""
    with open(Path.home() / "output", "w+b") as output:
        status = subprocess.run(
            ["wine", *command], stdin=subprocess.DEVNULL, stdout=output, stderr=output, check=False, **options
        ).returncode
        output.seek(0)
        return status, output.read()


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True, check=False).stdout


def screen():
    return subprocess.check_output(["import", "-silent", "-window", "root", "-depth", "8", "rgb:-"])


def settle():
    """Until the screen is as it was a moment ago. A blinking cursor soon lets it be."""
    seen = [None, None, screen()]
    deadline = time.monotonic() + 15
    while seen[-1] != seen[-3] and time.monotonic() < deadline:
        time.sleep(0.5)
        seen = [*seen[1:], screen()]


def photograph(name):
    subprocess.run(["import", "-silent", "-window", "root", SCREENSHOTS / f"{name}.png"], check=True)


def window(title):
    found = wait(f"the window “{title}”", lambda: xdotool("search", "--onlyvisible", "--name", title).split())
    settle()
    return found[-1]


def key(*keys):
    xdotool("key", "--delay", 100, *keys)
    settle()


def write(text):
    """A letter that the keyboard lacks borrows a key, which it must keep until Wine has read it."""
    for is_plain, letters in itertools.groupby(text, str.isascii):
        xdotool("type", "--delay", 100 if is_plain else 4000, "--", "".join(letters))
    settle()


def click(x, y, times=1):
    # After a menu, GTK must see the pointer move within the window before it takes a click.
    xdotool("mousemove", x - 3, y - 3, "sleep", 0.5, "mousemove", x, y, "sleep", 0.5)
    xdotool("click", "--repeat", times, "--delay", 40, 1)
    settle()


def drag(start, end, steps=6):
    moves = []
    for step in range(1, steps + 1):
        moves += ["mousemove", *(a + (b - a) * step // steps for a, b in zip(start, end)), "sleep", 0.1]
    xdotool("mousemove", *start, "sleep", 0.3, "mousedown", 1, *moves, "mouseup", 1)
    settle()
