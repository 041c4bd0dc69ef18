"""Takes the picture of a table of examples in ../planning.md. It is run as make-screenshots.py is,
and needs the same."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "tests" / "editor"))

from driver import Editor, write_settings  # noqa: E402

COLUMNS = {"weapon": "self.weapon", "bullets": "self.bullets", "size": "target.size", "its": "target.weapon"}
FIGHTS = [
    ("pistol", "5", "bigger", "club", "shoot"),
    ("club", "", "bigger", "pistol", "flee"),
    ("club", "", "smaller", "club", "strike"),
    ("pistol", "1", "bigger", "club", "flee"),
    ("none", "", "smaller", "club", "flee"),
]
table = "".join(f'<aspect name="{name}" is="{value}"/>' for name, value in COLUMNS.items())
for *values, choice in FIGHTS:
    cells = "".join(f'<seen name="{name}" value="{value}"/>' for name, value in zip(COLUMNS, values) if value)
    table += f'<example ref="{choice}">{cells}</example>'

story = Path.home() / "duel.troupe"
story.write_text(f"""<story format="2" title="Duel">
  <kind id="fighter">
    <attribute id="weapon" type="text" values="none club pistol"/>
    <attribute id="bullets"/>
    <attribute id="size" type="text" values="smaller bigger"/>
  </kind>
  <event id="attacked"><link ref="tactics"/></event>
  <graph id="fight" title="Fight">
    <decision id="tactics" title="Tactics">
      <link ref="shoot"/><link ref="strike"/><link ref="flee"/>{table}
    </decision>
    <action id="shoot"/><action id="strike"/><action id="flee"/>
  </graph>
</story>""")

write_settings("width=1400\nheight=820\n", for_pictures=True)
with Editor(sys.argv[1], story) as editor:
    x, y, width, _ = editor.box("Tactics", "list item")
    editor.click((x + width // 2, y + 8))
    editor.press("Open the Table")
    editor.focus_window("Examples for")
    editor.find("Example 5, Then")
    editor.photograph(HERE / "planning-examples.png", is_small=True)
