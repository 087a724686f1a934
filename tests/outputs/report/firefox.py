"""Firefox, driven over WebDriver BiDi, with the few methods of Playwright's page that tests share.

Playwright itself drives only its own build of Firefox.
"""

import json
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
_KEYS = {"Enter": "\ue006", "Escape": "\ue00c", "Tab": "\ue004", "ArrowDown": "\ue015"}


class FirefoxPage:
    def __init__(self, socket, downloads):
        self._socket, self._ids, self._downloads = socket, count(), downloads
        self.keyboard, self.faults = self, []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **parameters):
        self._socket.send(
            json.dumps({"id": next(self._ids), "method": method, "params": parameters})
        )
        while (answer := json.loads(self._socket.recv(60)))["type"] == "event":
            self.faults.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def reload(self):
        self._send("browsingContext.reload", context=self._context, wait="complete")

    def evaluate(self, expression):
        """For an expression whose value is a string, a number or a boolean."""
        target = {"context": self._context}
        answer = self._send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        return answer["result"].get("value")

    def type(self, keys):
        actions = [{"type": move, "value": key} for key in keys for move in ("keyDown", "keyUp")]
        source = {"type": "key", "id": "keyboard", "actions": actions}
        self._send("input.performActions", context=self._context, actions=[source])

    def press(self, key):
        self.type(_KEYS.get(key, key))

    def download(self, key):
        """Press a key, and give the file that the page then saves."""
        before = set(self._downloads.iterdir())
        self.press(key)
        for _ in range(600):
            for path in set(self._downloads.glob("*.csv")) - before:
                if path.stat().st_size:
                    return path
            time.sleep(0.1)
        raise AssertionError("Nothing was saved.")


@contextmanager
def firefox(folder):
    profile, downloads = folder / "profile", folder / "downloads"
    profile.mkdir(), downloads.mkdir()
    settings = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
        "network.dns.disabled": True,  # it keeps to itself
    }
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(v)});" for name, v in settings.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [FIREFOX, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(filter(None, map(re.compile(r"ws://\S+").search, process.stderr)))[0]
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield FirefoxPage(socket, downloads)
        finally:
            process.terminate()
