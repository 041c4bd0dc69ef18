"""No dialog writes over a story, and the problems list follows a portrait's file."""

import sys
from pathlib import Path

from driver import Editor, xdotool

OTHER = '<story format="1" title="Other"/>'
home = Path.home()
story = home / "gate.troupe"
story.write_text("""<story format="1" title="Gate"><kind id="guard" tree="day"/>
<character id="ida" kind="guard" name="Ida"><portrait file="ida.svg"/></character>
<tree id="day" root="next"><decision id="next"><link ref="hum"/></decision>
<action id="hum"><say>Hm.</say></action></tree></story>""")
other = home / "other.txt"
other.write_text(OTHER)


def windows(editor):
    return set(xdotool("search", "--onlyvisible", "--pid", editor.pid).split())


def write_over_other(editor, menu, item, title):
    editor.focus_window("Gate")
    xdotool("mousemove", 0, 0)  # GTK can lose a click if the pointer has not moved since a dialog.
    editor.click(editor.centre(menu))
    editor.find(item, "menu item")
    for _ in range(8):
        if (now := editor.wait("the keys", editor.focused)).get_name() == item:
            break
        editor.key("Down")
        editor.wait("the next item", lambda: editor.focused() != now)
    editor.key("Return")
    editor.focus_window(title)
    editor.wait("the name field", editor.focused_field)
    editor.key("ctrl+a")
    editor.type(str(other))
    before = windows(editor)
    editor.key("Return")
    # The chooser's question whether to replace has no title to find it by.
    (question,) = editor.wait("the question", lambda: windows(editor) - before)
    xdotool("windowfocus", "--sync", question)
    editor.key("Return")
    editor.wait_until_gone(title)


with Editor(sys.argv[1], story) as editor:
    editor.find("1 warning")
    (home / "ida.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>')
    editor.key("ctrl+s")
    editor.find("No problems")

    editor.press("Step")
    for title in ["Save Run", "Export Screenplay"]:
        write_over_other(editor, "More for This Run", f"{title}…", title)
        editor.find("This file is a story. Choose another name.")
        editor.focus_window("Could Not Be Saved")
        editor.key("Escape")
        editor.wait_until_gone("This file is a story. Choose another name.")
    write_over_other(editor, "Save the page as a picture", "SVG drawing…", "Save a Picture of the Page")
    editor.find("Could not save “other.txt”: This file is a story. Choose another name.")
    assert other.read_text() == OTHER
    editor.focus_window("Gate")
    editor.quit()
