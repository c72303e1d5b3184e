# SPDX-License-Identifier: GPL-2.0-or-later
"""What the tests know of the web page in particular; browser.py drives any page."""
import contextlib
import http.server
import json
import os
import shutil
import threading

from browser import Tab

# The page's time stands still at NOW, and its timers of a second or more wait for passTime().
# So no test sleeps, and a slow machine neither ages the data nor brings on a refresh.
NOW = 1_800_000_000
CLOCK = """{
    const [realTimeout, realClear] = [setTimeout, clearTimeout], timers = new Set();
    Date.now = () => Number(sessionStorage.now || %d);  // which outlasts a reload
    const add = (action, ms, repeats) => {
        const timer = { action, ms, repeats, due: Date.now() + ms };
        timers.add(timer);
        dispatchEvent(new CustomEvent("timer", { detail: ms }));
        return timer;
    };
    window.setTimeout = (action, ms) => ms >= 1000 ? add(action, ms) : realTimeout(action, ms);
    window.setInterval = (action, ms) => add(action, ms, true);
    window.clearTimeout = timer => timers.delete(timer) || realClear(timer);
    window.passTime = ms => {
        const end = Date.now() + ms;
        for (let next; (next = [...timers].sort((a, b) => a.due - b.due)[0])?.due <= end;) {
            sessionStorage.now = next.due;
            if (next.repeats)
                next.due += next.ms;
            else
                timers.delete(next);
            next.action();
        }
        sessionStorage.now = end;
    };
}""" % (1000 * NOW)

CHART = 'modules["js/ahead/ahead.js"].currentOutlook().chart'


class Page(Tab):
    def facts(self):
        """What the panel says; a list where it has several lines."""
        values = self.each("#details dd", "Array.from(e.children, line => line.textContent)")
        plain = ([line.replace("\xa0", " ") for line in lines] for lines in values)
        return {label: lines[0] if len(lines) == 1 else lines
                for label, lines in zip(self.texts("#details dt"), plain)}

    def words(self, selector):
        return [" ".join(text.split()) for text in self.texts(selector)]

    def options(self, selector):
        return self.each(f"{selector} option", "e.textContent")

    def go(self, fragment):
        """Follow a link from elsewhere, which costs far less than a new tab."""
        self.move_in_history(f"location.hash = {json.dumps(fragment)}")

    def back(self):
        self.move_in_history("history.back()")

    def move_in_history(self, script):
        self.point(0, 0)  # off every job
        self.value(f"new Promise(done => {{ onhashchange = () => done(); {script}; }})")
        self.settle()

    def jobs(self):
        return self.texts("#listed a")

    def lit(self):
        """The named nodes that are not faint."""
        return self.texts("#labels .node:not(.faint)")

    def find(self, text, by_letter=False):
        """Paste a search, or type it. Returns the jobs and the nodes that the search leaves."""
        self.call("Input.dispatchMouseEvent", type="mouseMoved", x=0, y=0)  # off every job
        self.value("search.select(); search.focus()")
        if by_letter or not text:
            self.press("Backspace", *text)
        else:
            self.call("Input.insertText", text=text)
        self.wait_for_search()
        assert self.each("#search", "e.value") == [text]
        return self.jobs(), self.lit()

    def wait_for_search(self):
        self.wait_for(
            "search.value === (new URLSearchParams(location.hash.slice(1)).get('find') || '')")

    def tiles(self, *names):
        """The places of these nodes in the window, or of all nodes, as x, y, width and height."""
        return self.value("""{
            const names = %s, plan = document.getElementById("plan").getBoundingClientRect();
            Object.fromEntries(modules["js/map/map.js"].currentDrawing().layout.tiles
                .filter(({ node }) => names.length === 0 || names.includes(node.name))
                .map(({ node, x, y, width, height }) =>
                    [node.name, [plan.x + x, plan.y + y, width, height]]))
        }""" % json.dumps(names))

    def tile(self, name):
        return self.tiles(name)[name]

    def spot(self, name, right=0.5, down=0.5):
        """A point of a node, by fractions of its width and its height."""
        x, y, width, height = self.tile(name)
        return x + right * width, y + down * height

    def colours(self, area, canvas="tiles"):
        """How many pixels of each colour a canvas has there, without faint ones."""
        return self.value("""{
            const [x, y, width, height] = %s, canvas = document.getElementById("%s");
            const box = canvas.getBoundingClientRect(), counts = {};
            const context = canvas.getContext("2d");
            const { data } = context.getImageData(x - box.x, y - box.y, width, height);
            for (let i = 0; i < data.length; i += 4) {
                const hex = byte => byte.toString(16).padStart(2, "0");
                const colour = "#" + Array.from(data.slice(i, i + 3), hex).join("");
                if (data[i + 3] === 255)
                    counts[colour] = (counts[colour] || 0) + 1;
            }
            counts}""" % (json.dumps(area), canvas))

    def share(self, name, colour):
        """How much of what is painted on a node has this colour, or that of this variable."""
        counts = self.colours(self.tile(name))
        return counts.get(self.colour(colour), 0) / sum(counts.values())

    def lanes(self):
        """The names of the rows of the days ahead."""
        return self.value(f"{CHART}.lanes.map(lane => lane.name)")

    def ahead(self, name, hours, down=0.5):
        """A point of the days ahead: in a lane, at a time, and by a fraction of its height."""
        return self.value(f"""{{
            const {{ lanes, left, width, seconds, laneHeight }} = {CHART};
            const {{ x, y }} = document.getElementById("chart").getBoundingClientRect();
            [x + left + width * {hours} * 3600 / seconds,
             y + lanes.find(lane => lane.name === "{name}").y + {down} * (laneHeight - 1)]}}""")

    def has_ahead(self, name, hours, colour, down=0.5):
        """Whether the days ahead have this colour at that point, be it in a texture."""
        x, y = self.ahead(name, hours, down)
        return self.colour(colour) in self.colours([x - 2, y - 1, 4, 2], "bars")

    def tip_ahead(self, *point):
        self.point(*self.ahead(*point))
        return self.texts("#tip div")[1]

    def colour(self, name):
        if name.startswith("#"):
            return name.lower()
        colour = self.value(f"getComputedStyle(document.body).getPropertyValue('{name}')")
        assert colour, f"the theme has no {name}"
        return colour


class StillPage(Page):
    """A page with the CLOCK, for a file that was written with --refresh 60."""

    def __init__(self, *args, **options):
        super().__init__(*args, first_script=CLOCK, **options)

    def now(self):
        return self.value("Date.now()") / 1000

    def pass_time(self, seconds):
        self.value(f"passTime({1000 * seconds})")

    def refresh(self, after=60, reloads=True):
        """Let the seconds until the next refresh pass, and wait for the end of that refresh."""
        if self.is_served or not reloads:
            self.value(f"""new Promise(done => {{
                addEventListener("timer", event => event.detail === 60000 && done());
                passTime({1000 * after});
            }})""")
            self.settle()
        else:
            self.send("Runtime.evaluate", expression=f"passTime({1000 * after})")
            self.wait_for_load()


def publish(name, written):
    """Make shown.html a copy of a file, with the time when it was written."""
    shutil.copy(name, "shown.html")
    os.utime("shown.html", (written, written))


class Files(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        status, body = self.server.answers.pop(0) if self.server.answers else (None, None)
        if status == "hang":
            body.wait()
        elif status is None:
            super().do_GET()
        elif status:
            self.send_response(status)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(body)

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")  # files change within a second here
        self.send_header("Content-Security-Policy",  # as careful sites have it
                         "default-src 'self' 'unsafe-inline'; img-src data:")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serving(name):
    """Serve this folder on loopback. Yields a file's URL and a list of (status, body), which are
    the next answers in place of files; the status 0 hangs up, and "hang" does so only once its
    body, an Event, is set."""
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Files)
    server.answers = []
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}/{name}", server.answers
    finally:
        server.shutdown()
        server.server_close()
