"""Runs to a breakpoint, reads why an option is impossible, steps back and makes it possible."""

import sys
from pathlib import Path

from driver import Editor

story = Path.home() / "stall.troupe"
story.write_text("""<story format="1" title="Stall">
  <kind id="person" tree="day"><attribute id="patience" title="patience" value="5"/></kind>
  <character id="aino" kind="person" name="Aino"/>
  <tree id="day" title="Day" root="now">
    <decision id="now" title="What now?" pick="first">
      <link ref="look" when="self.patience > 3"/>
      <link ref="price"/>
    </decision>
    <action id="look" title="Look"><say>Hm.</say><add name="self.patience" by="-1"/></action>
    <decision id="price" title="At this price?" pick="first">
      <link ref="leave" when="self.patience == 0"/>
      <link ref="haggle"/>
    </decision>
    <action id="haggle" title="Haggle"><say>Too much by half.</say></action>
    <action id="leave" title="Walk away"><say>Keep it, then.</say></action>
  </tree>
</story>""")


def open_tab(editor, name):
    editor.click(editor.centre(name, "page tab"))


with Editor(sys.argv[1], story) as editor:
    x, y, width, _ = editor.box("At this price?", "list item")
    editor.click((x + width // 2, y + 8))
    editor.key("ctrl+b")
    editor.press("Run")
    editor.find("Aino chose “Haggle” at “At this price?”", "label")
    editor.find("impossible: patience is 3, not 0", "label")
    editor.find("Stopped at a breakpoint: Aino chose “Haggle” at “At this price?”", "label")

    editor.press("Step Back")
    editor.find("Aino chose “At this price?” at “What now?”", "label")
    open_tab(editor, "Characters")
    editor.click(editor.centre("patience", "text"))
    editor.wait("the field", editor.focused_field)
    editor.key("ctrl+a", "0", "Return")

    open_tab(editor, "Why")
    editor.find("impossible: patience (0) is not above 3", "label")
    editor.press("Step")
    editor.find("Aino chose “Walk away” at “At this price?”", "label")
    editor.find("weight 1: patience is 0", "label")
    editor.press("Step")
    editor.find("Keep it, then.", "label", editor.find("Transcript"))
    editor.quit()
