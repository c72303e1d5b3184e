# SPDX-License-Identifier: GPL-2.0-or-later
"""Headless Chromium, driven with real mouse and key events over the DevTools protocol.

    with Browser("page.html") as page:
        page.click("#n-node1")
        assert page.texts("#details h2") == ["node1"]

CHROMIUM names the program. Leaving the block fails if a script threw, the browser logged an
error, or the page asked for anything but itself. A server's own errors are for the test to judge.
"""
import base64
import fcntl
import json
import os
import pathlib
import select
import signal
import subprocess
import tempfile
import time

PATIENCE_S = 120
FLAGS = ["--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic",
         "--no-first-run", "--disable-background-networking", "--disable-component-update",
         "--disable-sync", "--disable-dev-shm-usage", "--hide-scrollbars"]
KEY_CODES = {"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36,
             "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}


class Browser:
    def __init__(self, path, fragment="", width=1400, height=900, dark=False, scripts=True,
                 first_script=""):
        self.is_served = str(path).startswith("http://127.0.0.1:")
        self.url = path if self.is_served else pathlib.Path(path).resolve().as_uri()
        self.events, self.unread, self.last_id, self.session = [], b"", 0, None
        self.scripts = scripts
        self.start()
        try:
            target = self.call("Target.createTarget", url="about:blank")["targetId"]
            self.session = self.call("Target.attachToTarget", targetId=target,
                                     flatten=True)["sessionId"]
            for domain in "Page", "Runtime", "Log", "Network":
                self.call(domain + ".enable")
            self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                      deviceScaleFactor=1, mobile=False)
            self.call("Emulation.setEmulatedMedia", features=[
                {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}])
            self.call("Emulation.setFocusEmulationEnabled", enabled=True)
            self.call("Emulation.setScriptExecutionDisabled", value=not scripts)
            self.call("Page.addScriptToEvaluateOnNewDocument", source=first_script)
            self.call("Page.navigate", url=self.url + fragment)
            self.wait_for(f"location.href.startsWith({json.dumps(self.url)})")
        except BaseException:
            self.stop()
            raise

    def start(self):
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        commands, self.to_browser = os.pipe()
        self.from_browser, answers = os.pipe()

        def place_pipes():  # Chromium reads from descriptor 3 and writes to 4
            spares = [fcntl.fcntl(fd, fcntl.F_DUPFD_CLOEXEC, 5) for fd in (commands, answers)]
            os.dup2(spares[0], 3)
            os.dup2(spares[1], 4)

        sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []  # it cannot start as root with one
        self.log = tempfile.TemporaryFile()
        self.process = subprocess.Popen(
            [os.environ.get("CHROMIUM", "chromium"), *FLAGS, *sandbox,
             "--user-data-dir=" + self.profile.name, "about:blank"],
            stdin=subprocess.DEVNULL, stdout=self.log, stderr=self.log, close_fds=False,
            preexec_fn=place_pipes, start_new_session=True)
        os.close(commands)
        os.close(answers)

    def stop(self):
        os.close(self.to_browser)  # which tells it to quit
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        os.close(self.from_browser)
        self.log.close()
        self.profile.cleanup()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        faults = self.seen("Runtime.exceptionThrown")
        errors = [e["entry"] for e in self.seen("Log.entryAdded") if e["entry"]["level"] == "error"]
        faults += [e for e in errors if not (self.is_served and e["source"] == "network")]
        faults += [e["request"]["url"] for e in self.seen("Network.requestWillBeSent")
                   if e["request"]["url"] not in (self.url, "data:,")]
        assert not faults, faults

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def receive(self):
        while b"\0" not in self.unread:
            ready = select.select([self.from_browser], [], [], PATIENCE_S)[0]
            data = ready and os.read(self.from_browser, 1 << 20)
            if not data:
                self.log.seek(0)
                raise EOFError("Chromium does not answer:\n" + self.log.read().decode()[-2000:])
            self.unread += data
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def call(self, method, **params):
        self.last_id += 1
        message = {"id": self.last_id, "method": method, "params": params}
        if self.session:
            message["sessionId"] = self.session
        os.write(self.to_browser, json.dumps(message).encode() + b"\0")
        while (answer := self.receive()).get("id") != self.last_id:
            self.events.append(answer)
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']}")
        return answer["result"]

    def value(self, script):
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True,
                           awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{script}: {answer['result'].get('description')}")
        return answer["result"].get("value")

    def wait_for(self, script):
        """Until the page is loaded and the script has a true value, which is returned. The page
        may reload meanwhile."""
        deadline, failure = time.monotonic() + PATIENCE_S, "false"
        while time.monotonic() < deadline:
            try:
                if value := self.value(f"document.readyState === 'complete' && ({script})"):
                    return value
            except RuntimeError as error:
                failure = error
            time.sleep(0.02)
        raise TimeoutError(f"{script}: {failure}")

    def each(self, selector, script):
        """The value of a script for each element e that matches."""
        return self.value(
            f"Array.from(document.querySelectorAll({json.dumps(selector)}), e => {script})")

    def texts(self, selector):
        """Of the elements that are displayed."""
        texts = self.each(selector, "e.checkVisibility() ? e.textContent : null")
        return [text for text in texts if text is not None]

    def bring_into_view(self, selector):
        """Where the element comes to rest. What is scrolled to is laid out in the next frames."""
        places = []
        while len(places) < 3 or places[-3:] != places[-1:] * 3:
            assert len(places) < 50, f"{selector} does not come to rest"
            places.append(self.value(f"""{{
                const e = document.querySelector({json.dumps(selector)});
                const box = e.getBoundingClientRect();
                e.scrollIntoView({{block: "center", inline: "nearest"}});
                [box.x + box.width / 2, box.y + box.height / 2]}}"""))
            self.settle()
        return places[-1]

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
        self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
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
        """Whether it is in the window, and nothing lies over its middle."""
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
