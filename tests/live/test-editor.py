"""test-editor.py EDITOR INN EXPORT STORY: attaches to the sample game, reads a reason, changes a
line, and hears the game say it."""

import os
import shutil
import sys
import time
from pathlib import Path

from driver import Editor
from inn import Inn

editor_program, inn_program, export, source = sys.argv[1:]
story = shutil.copy(source, Path.home())
DIFFERS = (
    "The game plays another version of the story. "
    "Until you send yours, what shows here may differ from the game."
)


def attach():
    editor.click(editor.centre("More for This Run"))
    editor.find("Attach to Game", "menu item").do_action(0)


def answer(label):
    """GTK names a dialog's button after its mnemonic too."""
    return editor.find(label, "label").get_parent()


def hear(words):
    editor.wait(f"the game to say “{words}”", lambda: words in game.press(""))


with Editor(editor_program, story) as editor:
    transcript = editor.find("Transcript")
    attach()
    again = answer("Try Again")
    other = Inn(inn_program, export, Path.home(), "-l", "-t")
    (note,) = other.folder.iterdir()
    os.utime(note, (0, note.stat().st_mtime - 60))
    game = Inn(inn_program, export, Path.home(), "-l", "-t")
    game.press("   ")
    again.do_action(0)
    editor.find("More than one is playing this story.")
    (note,) = set(game.folder.iterdir()) - {note}
    started = time.strftime("%X", time.localtime(note.stat().st_mtime))
    answer(f"The inn, playing since {started}").do_action(0)
    editor.find("Following “The inn”")
    other.quit()
    editor.focus_window()

    game.until("That fire wants feeding.", " ")
    editor.find("That fire wants feeding.", "label", transcript)
    editor.find("weight 1: Logs on the fire (2) is below 3", "label")

    editor.press("Pause Game")
    hear("Paused by the editor.")
    editor.key("ctrl+h")
    editor.find("Replace with")
    editor.type("my washing")
    editor.key("Return")
    editor.type("my linen")
    editor.find("Replace 1", "push button")
    editor.key("Return", "ctrl+1")
    editor.find(DIFFERS)
    editor.press("Send Story")
    hear("Reloaded.")
    editor.wait_until_gone(DIFFERS)
    editor.press("Resume Game")
    hear("Going on.")
    game.press("r")
    game.until("Berta: Thunder! And my linen is still out.", " ")
    editor.find("Thunder! And my linen is still out.", "label", transcript)

    game.quit()
    editor.find("“The inn” has gone. What it did is still here.")
    editor.find("Thunder! And my linen is still out.", "label", transcript)
    editor.key("ctrl+z")
    editor.quit()
