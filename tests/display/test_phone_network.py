"""The real host in one network namespace and a phone in another, joined only by a virtual cable."""

import json
import re
import shutil
import subprocess
import sys

from tests.command import DUCK
from tests.conftest import PROJECT, absent
from tests.e2e.process import VOICEHOST, HostProcess, named, spoken

HOST, PHONE = "192.168.77.1", "192.168.77.2"
ISOLATED = ("unshare", "--map-root-user", "--net")
CABLE = f"""ip link set lo up && ip link add wifi type veth peer name handset &&
    ip address add {HOST}/24 dev wifi && ip link set wifi up && exec "$@" """
# It waits for a line, which says that its end of the cable has been handed over.
PLUG_IN = f"""echo && read line && ip address add {PHONE}/24 dev handset &&
    ip link set handset up && exec "$@" """

PLAYER = """
import json, socket, sys
from urllib.parse import urlsplit
from tests.display.client import Client

url, code, display_port = sys.argv[1:]
ben = Client(url, code, "Ben")
assert ben.post("/word", word="brave")[0] == 204
with socket.socket() as probe:
    refused = probe.connect_ex((urlsplit(url).hostname, int(display_port))) != 0
print(json.dumps({"you": ben.now()["you"], "display refused": refused}))
"""


def test_a_phone_on_another_network_stack_plays_but_cannot_reach_the_display(monkeypatch):
    wired = (*ISOLATED, "sh", "-c", CABLE, "sh")
    if not shutil.which("ip") or subprocess.run([*wired, "true"]).returncode:
        absent("this machine can't join two network namespaces")
    monkeypatch.delenv("VOICEHOST_PHONES_ADDRESS")

    with HostProcess(
        *DUCK, "--text", "--display", "--phones", program=(*wired, *VOICEHOST)
    ) as host:
        host.prompt()
        (opened,) = named(host.events, "phones")
        assert opened["url"] == f"http://{HOST}:8766/"
        said = spoken(host.type("what's the phone code"))
        assert "".join(re.findall(r"\d", said)).startswith(f"1921687718766{opened['code']}")

        beside = ("nsenter", f"--target={host.process.pid}", "--user", "--preserve-credentials")
        player = (sys.executable, "-c", PLAYER, opened["url"], opened["code"], "8765")
        with subprocess.Popen(
            [*beside, "unshare", "--net", "sh", "-c", PLUG_IN, "sh", *player],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=PROJECT,
        ) as phone:
            phone.stdout.readline()
            hand_over = ("ip", "link", "set", "handset", "netns", str(phone.pid))
            subprocess.run([*beside, "--net", *hand_over], check=True)
            report = json.loads(phone.communicate(b"\n", timeout=60)[0])

        assert report == {"you": {"name": "Ben", "seated": True}, "display refused": True}
        host.wait_for(lambda: len(named(host.events, "heard")) == 2, "Ben's word")
        assert "brave" not in host.transcript
        assert "Ben, brave" in spoken(host.type("ready"))
