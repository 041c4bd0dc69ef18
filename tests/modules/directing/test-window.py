"""Draws a director with scenes and an arc, typing no expression, and sees it play."""

import sys
from pathlib import Path

from designer import Designer


def scene(name, title, change):
    return f"""<scene id="{name}" title="{title}" root="{name}_1"><role name="host" is="una"/>
      <action id="{name}_1"><say id="{name}_2">{title}!</say><add name="tension" by="{change}"/></action>
    </scene>"""


story = Path.home() / "tea.troupe"
story.write_text(f"""<story format="2" title="Tea">
  <variable id="tension" title="Tension" min="0" max="10"/>
  <kind id="person" title="Person"/>
  <character id="una" kind="person" name="Una"/>
  {scene("row", "A row", 2)}{scene("cake", "Cake", -2)}
</story>""")


def wait_for_words(editor, words):
    editor.wait(f"“{words}”", lambda: words in editor.describe())


with Designer(sys.argv[1], story) as editor:
    assert not editor.look("Director", "page tab")
    editor.press("New Scene")
    editor.wait("the name's field", editor.focused_field)
    editor.key("Tab", "Down", "Tab", "Return")
    inspector = editor.find("Inspector")
    editor.find("Cake", "push button", inspector)

    editor.click(editor.centre("Add an arc"))
    editor.find("Tension", "label", inspector)
    editor.key("Return")
    x, y, width, height = editor.box("Curve of Tension")
    start = (x + 10 + (width - 20) // 12, y + height - 10)
    editor.drag(start, (start[0], y + height // 2))

    editor.click(editor.centre("Add a scene"))
    editor.find("New scene", "label")
    editor.write("Goodbye", editor.find("Inspector"), "Return")
    editor.find("How the director offers it", "label")

    editor.click(editor.centre("Director", "page tab"))
    wait_for_words(editor, "Tension is 0, and the arc wants 5.")
    wait_for_words(editor, "raises Tension by 2")
    editor.key("F5")
    transcript = editor.find("Transcript")
    editor.find("A row!", "label", transcript)
    editor.find("Cake!", "label", transcript)
    wait_for_words(editor, "it has been played, and comes only once")

    editor.press("New Director or Motive")
    editor.wait("the name's field", editor.focused_field)
    editor.type("Greed")
    editor.key("Return")
    editor.find("How it counts in a contest", "label")

    editor.key("ctrl+s")
    editor.wait("the save", lambda: '<beat scene="goodbye" once="true"/>' in story.read_text())
    assert '<point x="0" y="5"/>' in story.read_text()
    editor.quit()
