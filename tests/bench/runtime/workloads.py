"""The benchmark's stories, and the same work written for each peer."""

import random
import re
from dataclasses import dataclass, field
from xml.sax.saxutils import quoteattr

ATTRIBUTES = 8
DEPTH = 4


@dataclass
class Node:
    """A decision, or with no links an action. Expressions name attributes as a0, a1, …"""

    id: str
    links: list = field(default_factory=list)  # Of (condition or None, weight, node).
    attribute: int = 0
    change: float = 0


def grow_tree(varied):
    """Every node of a tree, the root first."""
    chance = random.Random(1)
    nodes = []

    def attribute():
        return f"a{chance.randrange(ATTRIBUTES)}"

    def number():
        return chance.randrange(1, 10) / 10

    def weight():
        forms = [f"{attribute()} * {number()} + {number()}"]
        if varied:
            forms += [
                f"{attribute()} * {attribute()} + {number()}",
                f"{attribute()} + {attribute()} + {number()}",
                f"({attribute()} + {number()}) * ({attribute()} + {number()})",
            ]
        return chance.choice(forms)

    def condition():
        forms = [
            f"{attribute()} > {number()}",
            f"{attribute()} < {attribute()}",
            f"{attribute()} > {number() / 2} and {attribute()} < {0.5 + number() / 2}",
        ]
        return chance.choice(forms + [None] * 3)

    def grow(depth):
        node = Node(f"n{len(nodes)}")
        nodes.append(node)
        if depth == DEPTH:
            node.attribute = chance.randrange(ATTRIBUTES)
            node.change = chance.choice([-0.05, 0.05])
            return node
        for index in range(chance.randint(2, 6) if varied else 4):
            # The first link is always possible, so that the peers need no backing up.
            when = condition() if varied and index > 0 else None
            node.links.append((when, weight(), grow(depth + 1)))
        return node

    grow(0)
    return nodes


def spelt(expression, attribute):
    return re.sub(r"\ba(\d)", attribute, expression)


def decide_story(nodes, characters):
    def own(expression):
        return quoteattr(spelt(expression, r"self.a\1"))

    xml = ['<story format="1"><kind id="agent" tree="mind">']
    xml += [f'<attribute id="a{i}" value="0.5" min="0" max="1"/>' for i in range(ATTRIBUTES)]
    xml += [f'</kind><character id="agents" kind="agent" name="Agent" count="{characters}"/>']
    xml += ['<tree id="mind" root="n0">']
    for node in nodes:
        if not node.links:
            xml += [f'<action id="{node.id}"><add name="self.a{node.attribute}" by="{node.change}"/></action>']
            continue
        xml += [f'<decision id="{node.id}">']
        for when, weight, to in node.links:
            xml += [f'<link ref="{to.id}" weight={own(weight)} {"when=" + own(when) if when else ""}/>']
        xml += ["</decision>"]
    return "\n".join(xml + ["</tree></story>"])


C_START = """
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
typedef struct { double a[8]; uint64_t stream; } Agent;
typedef struct Node Node;
typedef struct { int (*when)(const Agent *); double (*weight)(const Agent *); const Node *to; } Link;
struct Node { int count; const Link *links; void (*act)(Agent *); };
static double clamped(double v) { return v < 0 ? 0 : v > 1 ? 1 : v; }
"""

C_END = """
static double fraction(uint64_t *stream)
{
    uint64_t z = *stream += 0x9e3779b97f4a7c15U;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return (double)(int64_t)((z ^ z >> 31) >> 11) * 0x1p-53;
}
static void decide(Agent *agent)
{
    const Node *node = &n0;
    while (node->count) {
        double weights[6], total = 0;
        for (int i = 0; i < node->count; i++) {
            const Link *link = &node->links[i];
            total += weights[i] = !link->when || link->when(agent) ? link->weight(agent) : 0;
        }
        double left = fraction(&agent->stream) * total;
        int i = 0;
        while (i < node->count - 1 && (left -= weights[i]) >= 0)
            i++;
        node = node->links[i].to;
    }
    node->act(agent);
}
int main(int argc, char **argv)
{
    int count = atoi(argv[1]), warm = atoi(argv[2]), ticks = atoi(argv[3]);
    Agent *agents = malloc(count * sizeof *agents);
    for (int i = 0; i < count; i++)
        agents[i] = (Agent){{0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5}, i * 0x1234567891234567U};
    clock_t start = 0;
    for (int tick = -warm; tick < ticks; tick++) {
        if (tick == 0)
            start = clock();
        for (int i = 0; i < count; i++)
            decide(&agents[i]);
    }
    printf("%.0f %g\\n", (clock() - start) * 1e9 / CLOCKS_PER_SEC, agents[0].a[0]);
}
"""


def decide_c(nodes):
    """A function for each condition, weight and action, as Artifist's programmers wrote them."""

    def own(expression):
        return spelt(expression, r"s->a[\1]").replace(" and ", " && ")

    code = [C_START]
    for node in reversed(nodes):
        name = node.id
        if not node.links:
            cell = f"s->a[{node.attribute}]"
            code += [f"static void {name}_act(Agent *s) {{ {cell} = clamped({cell} + {node.change}); }}"]
            code += [f"static const Node {name} = {{0, NULL, {name}_act}};"]
            continue
        links = []
        for i, (when, weight, to) in enumerate(node.links):
            code += [f"static double {name}_w{i}(const Agent *s) {{ return {own(weight)}; }}"]
            if when:
                code += [f"static int {name}_c{i}(const Agent *s) {{ return {own(when)}; }}"]
            links += [f"{{{f'{name}_c{i}' if when else 'NULL'}, {name}_w{i}, &{to.id}}}"]
        code += [f"static const Node {name} = {{{len(links)}, (const Link[]){{{', '.join(links)}}}}};"]
    return "\n".join(code + [C_END])


LUA_END = """
local count, warm, ticks = tonumber(arg[1]), tonumber(arg[2]), tonumber(arg[3])
local agents, start = {}, 0
for i = 1, count do
  agents[i] = {a0 = .5, a1 = .5, a2 = .5, a3 = .5, a4 = .5, a5 = .5, a6 = .5, a7 = .5}
end
for tick = -warm, ticks - 1 do
  if tick == 0 then start = os.clock() end
  for i = 1, count do N.n0(agents[i]) end
end
print(string.format("%.0f", (os.clock() - start) * 1e9))
"""


def decide_lua(nodes):
    """A function for each node, with room enough for the compiler to trace every path."""
    code = [
        'jit.opt.start("maxtrace=20000", "maxside=2000", "maxmcode=65536", "sizemcode=4096")',
        "local N, min, max, random = {}, math.min, math.max, math.random",
    ]
    for node in nodes:
        cell = f"a{node.attribute}"
        body = [] if node.links else [f"{cell} = min(max({cell} + {node.change}, 0), 1)"]
        for i, (when, weight, _) in enumerate(node.links):
            earlier = f"w{i - 1} + " if i else ""
            body += [f"local w{i} = {earlier}({f'{when} and {weight} or 0' if when else weight})"]
        if node.links:
            body += [f"local drawn = random() * w{len(node.links) - 1}"]
            body += [f"if drawn < w{i} then return N.{to.id}(s) end" for i, (_, _, to) in enumerate(node.links)]
        code += [f"function N.{node.id}(s) " + spelt("; ".join(body), r"s.a\1") + " end"]
    return "\n".join(code + [LUA_END])


# Four lines to a round, each with a number in it; the fourth is one of three.
TALK_STORY = """<story format="1">
<variable id="n"/><kind id="person"/>
<character id="a" kind="person" name="A" tree="mind"/><character id="b" kind="person" name="B"/>
<tree id="mind" root="start">
<decision id="start"><link ref="open"/></decision>
<action id="open" type="start-interaction" target="b"><link ref="first"/></action>
<action id="first"><add name="n" by="1"/><say>That will be {n} coins, friend.</say><link ref="second"/></action>
<action id="second"><say>I would not give {n} for the whole stall.</say><link ref="third"/></action>
<action id="third"><say>And yet {n} is what it costs.</say>
<link ref="x" when="n % 3 == 0"/><link ref="y" when="n % 3 == 1"/><link ref="z" when="n % 3 == 2"/></action>
<action id="x"><say>Then keep your {n} turnips.</say><link ref="first"/></action>
<action id="y"><say>Say {n} again, and slowly.</say><link ref="first"/></action>
<action id="z"><say>I have heard {n} better offers.</say><link ref="first"/></action>
</tree></story>"""
TALK_LINES_PER_TICK = 2

TALK_INK = """
const {Compiler} = require("inkjs/full");
const story = new Compiler(`VAR n = 0
-> round
=== round
~ n += 1
That will be {n} coins, friend.
I would not give {n} for the whole stall.
And yet {n} is what it costs.
+ {n % 3 == 0} [x] Then keep your {n} turnips.
+ {n % 3 == 1} [y] Say {n} again, and slowly.
+ {n % 3 == 2} [z] I have heard {n} better offers.
- -> round
`).Compile();
function play(lines) {
  let spoken = 0;
  for (let i = 0; i < lines; i++) {
    if (!story.canContinue) story.ChooseChoiceIndex(0);
    spoken += story.Continue().length;
  }
  return spoken;
}
play(+process.argv[2]);
const start = process.cpuUsage();
const spoken = play(+process.argv[3]);
const used = process.cpuUsage(start);
console.log((used.user + used.system) * 1000, spoken);
"""


def crowd_story(characters):
    """People scattered one to every four square metres, who meet, shout and drift about."""
    side = 2 * characters**0.5
    return f"""<story format="1">
<kind id="person" tree="day"><attribute id="mood"/></kind>
<character id="people" kind="person" name="Person" count="{characters}"/>
<setup><for name="p" kind="person">
<set name="p.x" to="random(0, {side})"/><set name="p.y" to="random(0, {side})"/></for></setup>
<event id="cry"><link ref="listen"/></event>
<tree id="day" root="what_now">
<decision id="what_now" pick="first"><link ref="part" when="talking(self)"/><link ref="alone"/></decision>
<decision id="alone"><link ref="greet"/><link ref="shout" weight="0.2"/><link ref="drift" weight="2"/></decision>
<action id="greet" type="start-interaction" target="other">
<each name="other" kind="person" within="3" where="not talking(other)"/><say>Hello, {{other}}.</say><link ref="nod"/></action>
<action id="nod" type="end-chain"><add name="self.mood" by="1"/></action>
<action id="part" type="end-interaction"/>
<action id="shout"><emit event="cry" range="4"/></action>
<action id="listen"><add name="self.mood" by="-1"/></action>
<action id="drift"><add name="self.x" by="random(-1, 1)"/><add name="self.y" by="random(-1, 1)"/></action>
</tree></story>"""


def watch_story(guards):
    """A guard to every 100 square metres, and for every ten guards a thief, two walls and a lamp."""
    side = 10 * guards**0.5
    chance = random.Random(1)
    scenery = []
    for _ in range(guards // 10):
        x, y, other_x, other_y = (round(chance.uniform(0, side), 1) for _ in range(4))
        scenery += [
            f'<wall x1="{x}" y1="{y}" x2="{x + 8}" y2="{y}"/><wall x1="{x}" y1="{y}" x2="{x}" y2="{y + 8}"/>',
            f'<lamp x="{other_x}" y="{other_y}" range="12"/>',
        ]
    return f"""<story format="1">
<kind id="guard" tree="patrol"><attribute id="facing"/><senses facing="facing" delay="1">
<watch kind="thief"/><alarm event="start" change="rises"/>
<cone width="30" range="20"/><cone width="70" range="14" acuity="0.8"/><cone width="120" range="9" acuity="0.6"/>
<cone width="180" range="6" acuity="0.5" movement="3"/><cone turn="180" width="180" range="2" acuity="0.3"/>
</senses></kind>
<kind id="thief" tree="prowl"/>
<character id="guards" kind="guard" count="{guards}"/><character id="thieves" kind="thief" count="{guards // 10}"/>
<stage light="0.3">{"".join(scenery)}</stage>
<setup><for name="p"><set name="p.x" to="random(0, {side})"/><set name="p.y" to="random(0, {side})"/></for></setup>
<event id="start"><link ref="search"/></event>
<tree id="patrol" root="round"><decision id="round"><link ref="drift"/></decision>
<action id="search"><call expr="approach(self, target, 1)"/></action>
<action id="drift"><add name="self.x" by="random(-1, 1)"/><add name="self.y" by="random(-1, 1)"/></action></tree>
<tree id="prowl" root="sneak"><decision id="sneak"><link ref="drift" weight="9"/><link ref="trip"/></decision>
<action id="trip"><call expr="sound(self, 10, 2)"/></action></tree></story>"""
