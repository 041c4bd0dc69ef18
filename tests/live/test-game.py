"""test-game.py INN INN_WITHOUT_LINK EXPORT TROUPE STORY: the game's end of the live link, with a
stand-in for the editor. It calls only the port in the note of a game that it has started."""

import contextlib
import json
import random
import socket
import stat
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from inn import Inn

INN, UNLINKED, EXPORT, TROUPE, STORY = (Path(path).resolve() for path in sys.argv[1:6])


def message(kind, *fields):
    body = b"".join((f if isinstance(f, bytes) else f.encode()) + b"\0" for f in fields)
    return kind.encode() + struct.pack(">I", len(body)) + body


def set_number(name, number, who=""):
    return message("V", who, name, "", "1", struct.pack(">d", number).hex())


def read(peer, size):
    """Fewer bytes if the game hangs up."""
    got = b""
    with contextlib.suppress(ConnectionError):
        while len(got) < size and (more := peer.recv(size - len(got))):
            got += more
    return got


def hear(peer):
    head = read(peer, 5)
    if not head:
        return None
    body = read(peer, struct.unpack(">I", head[1:])[0])
    return [head[:1].decode(), *body.decode().split("\0")[:-1]]


class Link(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.home = Path(folder.name)

    def start(self, *options, program=INN):
        self.game = Inn(program, EXPORT, self.home, *options)
        self.addCleanup(self.game.quit)

    def note(self):
        (path,) = self.game.folder.iterdir()
        return path.read_bytes().split(b"\0")

    def call(self):
        peer = socket.create_connection(("127.0.0.1", int(self.note()[1])), timeout=120)
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or small messages wait, and come together.
        self.addCleanup(peer.close)
        return peer

    def attach(self):
        peer = self.call()
        peer.sendall(self.note()[2])
        self.assertEqual(read(peer, 32), self.note()[3])
        self.assertEqual(hear(peer)[0], "s")
        return peer

    def test_it_is_off_unless_turned_on(self):
        self.start()
        self.assertEqual(list(self.home.iterdir()), [])

    def test_a_release_has_none_of_it(self):
        self.start("-l", program=UNLINKED)
        self.assertIn("There is no live link.", self.game.opening)
        self.assertEqual(list(self.home.iterdir()), [])
        self.assertIn(b"troupe-live 1", INN.read_bytes())
        self.assertNotIn(b"troupe-live 1", UNLINKED.read_bytes())

    def test_the_secret_is_private_new_and_goes_with_the_game(self):
        secrets = set()
        for _ in range(2):
            self.start("-l")
            (path,) = self.game.folder.iterdir()
            self.assertEqual(stat.S_IMODE(path.stat().st_mode), 0o600)
            self.assertEqual(stat.S_IMODE(path.parent.stat().st_mode), 0o700)
            self.assertEqual(self.note()[4:], [b"The inn", b"The Wet Heron", b""])
            secrets |= set(self.note()[2:4])
            self.game.quit()
            self.assertFalse(path.exists())
        self.assertEqual(len(secrets), 4)

    def test_a_folder_that_others_can_write_is_not_used(self):
        folder = self.home / ".local/state/troupe/live"
        folder.mkdir(parents=True)
        folder.chmod(0o777)
        self.start("-l")
        self.assertIn("There is no live link.", self.game.opening)
        self.assertEqual(list(folder.iterdir()), [])

    @unittest.skipUnless(Path("/proc/net/tcp").exists(), "The system does not list its sockets.")
    def test_it_listens_on_loopback_only(self):
        self.start("-l")
        port = f":{int(self.note()[1]):04X}"
        rows = [row.split() for row in Path("/proc/net/tcp").read_text().splitlines()]
        (loopback,) = struct.unpack("=I", socket.inet_aton("127.0.0.1"))
        listening = [row[1] for row in rows if row[1].endswith(port) and row[3] == "0A"]
        self.assertEqual(listening, [f"{loopback:08X}{port}"])

    def test_nothing_passes_without_the_key(self):
        self.start("-l")
        editor = self.attach()
        key, reply = self.note()[2:4]
        for wrong in [b"", reply, b"x" + key[1:], key[:-1] + b"x"]:
            peer = self.call()
            peer.sendall(wrong + set_number("takings", 5) + message("P") + message("A"))
            self.assertEqual(read(peer, 1), b"")
        self.assertIn("takings 0", self.game.press(""))
        editor.sendall(message("A"))
        self.assertEqual(hear(editor)[0], "p")

    def test_silent_callers_keep_nobody_out(self):
        self.start("-l")
        silent = [self.call() for _ in range(12)]
        silent[-1].sendall(self.note()[2][:31])
        self.attach()
        self.assertEqual(read(silent[0], 1), b"")

    def test_what_it_sends_replays_as_it_was_played(self):
        self.start("-l")
        editor = self.attach()
        self.game.until("Berta: Thunder!", "r ")
        editor.sendall(message("A"))
        run = self.home / "inn.troupe-run"
        run.write_text(hear(editor)[1])
        played = subprocess.check_output([TROUPE, "play", STORY, "--run", run], encoding="utf-8")
        self.assertIn("Thunder! And my washing", played)
        editor.sendall(message("N"))
        self.game.press("r")
        self.assertEqual(json.loads(hear(editor)[1])["piece"], 1)

    def test_values_are_set_or_refused(self):
        self.start("-l")
        editor = self.attach()
        for wrong in [
            set_number("takings", float("nan")),
            set_number("no_such", 1),
            set_number("x", 1, who="no_such"),
            set_number("raining", 1),
            message("V", "", "takings", "", "3", b"\xff"),
            message("V", "", "takings", "", "1", "2"),
            message("V", "", "takings", "", "9", ""),
            message("V", "", "raining", "", "2", "maybe"),
        ]:
            editor.sendall(wrong)
            self.assertEqual(hear(editor)[:2], ["x", "V"])
        self.assertIn("takings 0, fire 4, raining false", self.game.press(""))
        editor.sendall(set_number("takings", 2.5) + message("V", "", "raining", "", "2", "true"))
        self.game.until("takings 2.5, fire 4, raining true")

    def test_a_bad_story_leaves_the_game_as_it_was(self):
        self.start("-l")
        editor = self.attach()
        export = EXPORT.read_text()
        editor.sendall(message("S", export[: len(export) // 2]))
        self.assertEqual(hear(editor), ["x", "S", "It has problems."])
        self.assertNotIn("Reloaded.", self.game.press(""))
        editor.sendall(message("S", export.replace("my washing", "my linen") + " " * 3_000_000))
        self.assertEqual(hear(editor)[0], "s")
        self.game.until("Berta: Thunder! And my linen", "r ")

    def test_bad_messages_end_the_link_and_not_the_game(self):
        self.start("-l")
        for bad in [
            message("?"),
            message("p", "{}"),
            message("P", "more"),
            message("V", "", "takings"),
            message("S"),
            b"S\0\0\0\2{}",
            b"S\xff\xff\xff\xff",
            b"S" + struct.pack(">I", (64 << 20) + 1),
            b"V" + struct.pack(">I", (64 << 10) + 1),
        ]:
            editor = self.attach()
            editor.sendall(bad + set_number("takings", 5))
            self.assertIsNone(hear(editor), bad)
        self.assertIn("takings 0", self.game.press(" "))

    def test_half_a_message_waits_and_does_nothing(self):
        self.start("-l")
        editor = self.attach()
        editor.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for byte in set_number("takings", 5):
            self.assertIn("takings 0", self.game.press(""))
            editor.sendall(bytes([byte]))
        self.game.until("takings 5")
        editor.sendall(set_number("takings", 6)[:-1])
        editor.close()
        self.attach()
        self.assertIn("takings 5", self.game.press(""))

    def test_damaged_messages_never_stop_the_game(self):
        self.start("-l")
        dice = random.Random(1)
        good = set_number("x", 3, "hob") + message("N") + message("S", "{}") + message("R")
        for _ in range(40):
            damaged = bytearray(good)
            for _ in range(dice.randint(1, 3)):
                damaged[dice.randrange(len(damaged))] = dice.randrange(256)
            editor = self.attach()
            editor.sendall(damaged[: dice.randint(1, len(damaged))])
            self.game.press("")
        self.attach()
        self.game.until("Berta: Thunder!", "r ")

    def test_an_editor_that_does_not_read_stalls_nothing(self):
        self.start("-l")
        self.game.press("r" * 2000)
        editor = self.attach()
        for _ in range(150):  # Many times what the system buffers.
            editor.sendall(message("A"))
            self.game.press("")
        editor.sendall(set_number("takings", 5))
        self.assertIn("takings 0", self.game.until("Berta: Thunder!", "r "))
        editor.close()
        self.game.press("r r ")
        self.attach()

    def test_a_pause_ends_when_the_editor_goes(self):
        self.start("-l")
        editor = self.attach()
        editor.sendall(message("P"))
        self.game.until("Paused by the editor.")
        self.assertEqual(self.game.press("    "), self.game.press(""))
        editor.close()
        self.game.until("Going on.")
        self.game.until("tick 1", " ")

    def test_a_later_editor_takes_over(self):
        self.start("-l")
        first = self.attach()
        self.attach()
        self.assertEqual(hear(first), ["o"])
        self.assertIsNone(hear(first))


unittest.main(argv=sys.argv[:1] + sys.argv[6:])
