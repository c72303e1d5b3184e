# SPDX-License-Identifier: GPL-2.0-or-later
"""Headless Chromium, driven with real mouse and key events over the DevTools protocol.

    with Tab("page.html") as page:
        page.click("#n-node1")
        assert page.texts("#details h2") == ["node1"]

Leaving the block fails if a script threw, the browser logged an error, or the page asked for
anything but itself. A server's own errors are for the test to judge.

Run as "browser.py FOLDER", this file becomes the browser, with its profile in that folder. The
browser takes commands on standard input, answers on standard output, and quits at the end of its
input. CHROMIUM names the program. A Tab finds the descriptors of both pipes in BROWSER_PIPES.
"""
import base64
import contextlib
import json
import os
import pathlib
import random
import select
import subprocess
import sys
import tempfile

PATIENCE_S = 120
FLAGS = ["--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic",
         "--no-first-run", "--disable-background-networking", "--disable-component-update",
         "--disable-sync", "--disable-dev-shm-usage", "--hide-scrollbars",
         # These two make what a page does depend on how fast the test runs.
         "--disable-smooth-scrolling", "--disable-ipc-flooding-protection",
         # These only cost time: the browser's own controls, and processes kept in reserve.
         "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,"
         "SpareRendererForSitePerProcess,BackForwardCache"]
KEY_CODES = {"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36,
             "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}


def become_browser(profile):
    os.dup2(0, 3)  # Chromium reads from descriptor 3 and writes to 4
    os.dup2(1, 4)
    os.dup2(2, 1)
    program = os.environ.get("CHROMIUM", "chromium")
    sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []  # it cannot start as root with one
    os.execvp(program, [program, *FLAGS, *sandbox, f"--user-data-dir={profile}", "about:blank"])


@contextlib.contextmanager
def new_browser():
    """A browser for the tabs that are opened within the block. The tests use page.bash's."""
    with tempfile.TemporaryDirectory() as profile, subprocess.Popen(
            [sys.executable, __file__, profile], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL) as browser:
        os.environ["BROWSER_PIPES"] = f"{browser.stdin.fileno()} {browser.stdout.fileno()}"
        yield
        browser.communicate()


class Tab:
    def __init__(self, path, fragment="", width=1400, height=900, dark=False, scripts=True,
                 first_script=""):
        self.is_served = str(path).startswith("http://127.0.0.1:")
        self.url = path if self.is_served else pathlib.Path(path).resolve().as_uri()
        self.scripts = scripts
        self.to_browser, self.from_browser = map(int, os.environ["BROWSER_PIPES"].split())
        self.events, self.unread, self.session, self.loads = [], b"", None, 0
        self.last_id = random.getrandbits(30)  # the pipe may still hold answers for an earlier tab

        self.target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=self.target,
                                 flatten=True)["sessionId"]
        for domain in "Page", "Runtime", "Log", "Network":
            self.call(domain + ".enable")
        self.resize(width, height)
        self.call("Emulation.setEmulatedMedia", features=[
            {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}])
        self.call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.call("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.call("Page.addScriptToEvaluateOnNewDocument", source=first_script)
        answer = self.call("Page.navigate", url=self.url + fragment)
        assert "errorText" not in answer, answer
        self.wait_for_load()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.call("Runtime.disable")  # the answer comes after the page's last errors
        self.session = None
        self.call("Target.closeTarget", targetId=self.target)
        faults = self.seen("Runtime.exceptionThrown")
        errors = [e["entry"] for e in self.seen("Log.entryAdded") if e["entry"]["level"] == "error"]
        faults += [e for e in errors if not (self.is_served and e["source"] == "network")]
        faults += [e["request"]["url"] for e in self.seen("Network.requestWillBeSent")
                   if e["request"]["url"] not in (self.url, self.url + "?probe")
                   and not e["request"]["url"].startswith("data:")]
        assert not faults, faults

    def seen(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def receive(self):
        """The next message. One that is an event of this tab is also kept."""
        while b"\0" not in self.unread:
            ready = select.select([self.from_browser], [], [], PATIENCE_S)[0]
            data = ready and os.read(self.from_browser, 1 << 20)
            if not data:
                raise EOFError("Chromium does not answer")
            self.unread += data
        text, self.unread = self.unread.split(b"\0", 1)
        if not text.startswith((b'{"id"', b'{"method"')):
            return {}  # the rest of a message of which an earlier tab has read the start
        message = json.loads(text)
        if "method" in message and self.session and message.get("sessionId") == self.session:
            self.events.append(message)
        return message

    def send(self, method, **params):
        self.last_id += 1
        message = {"id": self.last_id, "method": method, "params": params}
        if self.session:
            message["sessionId"] = self.session
        os.write(self.to_browser, json.dumps(message).encode() + b"\0")

    def call(self, method, **params):
        self.send(method, **params)
        while (answer := self.receive()).get("id") != self.last_id:
            pass
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']}")
        return answer["result"]

    def count_loads(self):
        """How often the page has been loaded to its end. The blank tab does not count."""
        steps = [event["method"] for event in self.events
                 if event["method"] in ("Network.requestWillBeSent", "Page.loadEventFired")]
        return list(zip(steps, steps[1:])).count(
            ("Network.requestWillBeSent", "Page.loadEventFired"))

    def wait_for_load(self):
        """Until the page has been loaded once more, and is drawn."""
        self.loads += 1
        while self.count_loads() < self.loads:
            self.receive()
        self.settle()
        self.settle()  # for what the page does about the sizes that the first frame has given

    def resize(self, width, height):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)

    def value(self, script):
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True,
                           awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{script}: {answer['result'].get('description')}")
        return answer["result"].get("value")

    def wait_for(self, script):
        """Until the script has a true value. It is tried whenever the document changes."""
        try:
            self.value(f"""new Promise(done => {{
                const observer = new MutationObserver(check);
                function check() {{
                    if ({script})
                        done(observer.disconnect());
                }}
                observer.observe(document, {{ subtree: true, childList: true, attributes: true }});
                check();
            }})""")
        except EOFError:
            raise TimeoutError(f"never true: {script}") from None

    def each(self, selector, script):
        """The value of a script for each element e that matches."""
        return self.value(
            f"Array.from(document.querySelectorAll({json.dumps(selector)}), e => {script})")

    def texts(self, selector):
        """Of the elements that are displayed."""
        texts = self.each(selector, "e.checkVisibility() ? e.textContent : null")
        return [text for text in texts if text is not None]

    def bring_into_view(self, selector):
        """The middle of the element, once a frame has passed without moving the element."""
        last = None
        for _ in range(50):
            middle = self.value(f"""{{
                const e = document.querySelector({json.dumps(selector)});
                e.scrollIntoView({{block: "center", inline: "nearest"}});
                const box = e.getBoundingClientRect();
                [box.x + box.width / 2, box.y + box.height / 2]}}""")
            if middle == last:
                return middle
            last = middle
            self.settle()
        raise TimeoutError(f"{selector} does not come to rest")

    def point(self, x, y):
        self.call("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)
        self.settle()

    def click_at(self, x, y):
        self.point(x, y)
        for kind in "mousePressed", "mouseReleased":
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
        self.settle()

    def hover(self, selector):
        self.point(*self.bring_into_view(selector))

    def click(self, selector):
        self.click_at(*self.bring_into_view(selector))

    def tap_at(self, x, y):
        self.call("Emulation.setTouchEmulationEnabled", enabled=True)
        # Without a wait between the two, which could make a long press of them.
        self.send("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def settle(self):
        """Until the next frame is drawn."""
        if self.scripts:
            self.value("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def choose(self, selector, value):
        """As the browser does when an option is picked from its own menu."""
        assert self.value(f"""{{
            const e = document.querySelector({json.dumps(selector)});
            e.value = {json.dumps(value)};
            e.dispatchEvent(new Event("change"));
            e.value}}""") == value

    def in_sight(self, selector):
        """Whether the element is in the window, and nothing lies over its middle."""
        return self.each(selector, """{
            const box = e.getBoundingClientRect();
            return e.contains(document.elementFromPoint(box.x + box.width / 2,
                                                        box.y + box.height / 2))}""") == [True]

    def press(self, *keys):
        """Each key is a character or one of KEY_CODES; press(*"text") types."""
        for key in keys:
            text = key if len(key) == 1 else "\r" if key == "Enter" else ""
            code = KEY_CODES.get(key, 0)
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key, text=text,
                      windowsVirtualKeyCode=code)
            self.call("Input.dispatchKeyEvent", type="keyUp", key=key, windowsVirtualKeyCode=code)

    def screenshot(self, path):
        png = base64.b64decode(self.call("Page.captureScreenshot")["data"])
        pathlib.Path(path).write_bytes(png)


if __name__ == "__main__":
    become_browser(sys.argv[1])
