# SPDX-License-Identifier: GPL-2.0-or-later
"""What the tests know of the web page in particular; browser.py drives any page."""
import contextlib
import http.server
import json
import threading

from browser import Browser


class Page(Browser):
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

    def jobs(self):
        return self.texts("#listed a")

    def lit(self):
        """The named nodes that are not faint."""
        return self.texts("#labels .node:not(.faint)")

    def find(self, text):
        """Type a search. Returns the jobs and the nodes that it leaves."""
        self.click("h1")
        self.press("/", "Backspace", *text)
        self.wait_for("(new URLSearchParams(location.hash.slice(1)).get('find') || '') === "
                      + json.dumps(text))
        return self.jobs(), self.lit()

    def tiles(self):
        """The place of each node in the window, as x, y, width and height."""
        return self.value("""{
            const plan = document.getElementById("plan").getBoundingClientRect();
            const { layout } = modules["js/map/map.js"].currentDrawing();
            Object.fromEntries(layout.tiles.map(({ node, x, y, width, height }) =>
                [node.name, [plan.x + x, plan.y + y, width, height]]))
        }""")

    def spot(self, name, right=0.5, down=0.5):
        """A point of a node, by fractions of its width and its height."""
        x, y, width, height = self.tiles()[name]
        return x + right * width, y + down * height

    def colours(self, area):
        """How many pixels of each colour the map has painted there, without faint ones."""
        return self.value("""{
            const [x, y, width, height] = %s, canvas = document.getElementById("tiles");
            const box = canvas.getBoundingClientRect(), counts = {};
            const context = canvas.getContext("2d");
            const { data } = context.getImageData(x - box.x, y - box.y, width, height);
            for (let i = 0; i < data.length; i += 4) {
                const hex = byte => byte.toString(16).padStart(2, "0");
                const colour = "#" + Array.from(data.slice(i, i + 3), hex).join("");
                if (data[i + 3] === 255)
                    counts[colour] = (counts[colour] || 0) + 1;
            }
            counts}""" % json.dumps(area))

    def share(self, name, colour):
        """How much of what is painted on a node has this colour, or that of this variable."""
        counts = self.colours(self.tiles()[name])
        return counts.get(self.colour(colour), 0) / max(sum(counts.values()), 1)

    def colour(self, name):
        if name.startswith("#"):
            return name.lower()
        return self.value(f"getComputedStyle(document.body).getPropertyValue('{name}')")


class Files(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        status, body = self.server.answers.pop(0) if self.server.answers else (None, None)
        if status is None:
            super().do_GET()
        elif status:
            self.send_response(status)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(body)

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")  # files change within a second here
        super().end_headers()

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serving(name):
    """Serve this folder on loopback. Yields a file's URL and a list of (status, body), which are
    the next answers in place of files; the status 0 hangs up."""
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Files)
    server.answers = []
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}/{name}", server.answers
    finally:
        server.shutdown()
        server.server_close()
