"""bench-recording.py TROUPE TIME_RECORDING [--instructions] plays three towns with and without
recording, and fails if that costs more than a tenth. With --instructions it counts those under
Valgrind instead of timing, which a busy machine does not disturb."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

FRAMES = 216000  # An hour, in which the recording passes its limit many times.
ROUNDS = 9
MOST = 1.1
troupe, time_recording = (Path(program).resolve() for program in sys.argv[1:3])
counts_instructions = "--instructions" in sys.argv

SENSES = """<senses facing="facing"><watch kind="villager"/>
<cone width="120" range="12" acuity="1"/></senses>"""


PAUSES = '<link ref="rest" weight="1 + wind / 10"/><link ref="chat"/>'


def town(has_senses: bool = False, has_pauses: bool = True) -> str:
    """80 villagers run errands and chat, and 20 guards walk a beat."""
    places = "".join(f'<place id="p{i}" kind="spot" x="{i % 4 * 30}" y="{i // 4 * 30}"/>' for i in range(16))
    return f"""<story format="2"><variable id="wind"/>
<function id="is_open" returns="bool"><arg name="shop" type="character"/></function>
<function id="danger" returns="number"/>
<kind id="spot" prop="true"/>
<kind id="villager" tree="day"><attribute id="rested"/>{"<body/>" * has_senses}</kind>
<kind id="guard" tree="watch"><attribute id="facing"/>{SENSES * has_senses}</kind>
<character id="folk" kind="villager" count="80"/><character id="guards" kind="guard" count="20"/>
{places}
<route id="beat"><point x="0" y="0"/><point x="90" y="0"/><point x="90" y="90"/><point x="0" y="90"/></route>
<setup><for name="p"><set name="p.x" to="random(0, 90)"/><set name="p.y" to="random(0, 90)"/></for></setup>
<routine id="day" root="plan">
<decision id="plan"><link ref="errand"/>{PAUSES * has_pauses}</decision>
<action id="errand" moves="to" toward="shop"><each name="shop" kind="spot" within="35" where="is_open(shop)"/>
<link ref="plan"/></action>
<action id="rest" takes="20" until="danger() > 0.95"><add name="self.rested" by="1"/><link ref="plan"/></action>
<action id="chat" takes="10"><say>Windy, at {{wind}} knots.</say><link ref="plan"/></action></routine>
<routine id="watch" root="patrol">
<action id="patrol" moves="along" toward="beat" while="danger() &lt; 0.999"><link ref="patrol"/>
<link ref="patrol" on="failed"/></action></routine></story>"""


def run(*command: object) -> subprocess.CompletedProcess:
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True)


def instructions(records: int) -> float:
    """Those of making the world are left out, as they are when timing."""
    frames = FRAMES // 10
    valgrind = ["valgrind", "--tool=callgrind", "--callgrind-out-file=counts", time_recording, "town.json"]
    idle, busy = (int(re.findall(r"Collected : (\d+)", run(*valgrind, n, records).stderr)[0]) for n in (0, frames))
    return (busy - idle) / frames


def compare(name: str, story: str) -> bool:
    Path("town.troupe").write_text(story)
    run(troupe, "export", "town.troupe", "-o", "town.json")
    if counts_instructions:
        rounds = [(instructions(0), instructions(1))]
    else:
        rounds = [tuple(map(float, run(time_recording, "town.json", FRAMES, 0, 1).stdout.split())) for _ in range(ROUNDS)]
    ratios = [recorded / plain for plain, recorded in rounds]
    ratio = statistics.median(ratios)
    frame = f"{statistics.median(plain for plain, _ in rounds):.0f} {'instructions' if counts_instructions else 'ns'}"
    print(f"{name}: {frame} a frame, and {ratio - 1:+.1%} recording ({min(ratios) - 1:+.1%} to {max(ratios) - 1:+.1%})")
    return ratio <= MOST


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    results = [compare("A town of 100", town()), compare("The same, where nobody stops", town(has_pauses=False))]
    if "senses" in os.environ.get("MODULES", "senses"):
        results.append(compare("The same, with guards who see", town(has_senses=True)))
sys.exit(0 if all(results) else "Recording costs more than a tenth.")
