#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The web page with --refresh: as a file, and from a web server on loopback.

load ../support/common
load ../support/page

# two_pages [ID]: write page.html, and next.html in which job 1100 has another name, and that
# job has gone.
two_pages() {
    generate 200 300 >first.txt
    lml html -i first.txt --refresh 1 -o page.html
    edit_job 1100 's/JobName=\S+/JobName=renamed/' <first.txt | edit_job "${1:-none}" d |
        lml html -q -i - --refresh 1 -o next.html
}

@test "a refresh shows the new data, and keeps the selection, the focus and the scrolling" {
    two_pages
    browse <<'END'
import contextlib, shutil

PLACE = """document.activeElement !== document.body && JSON.stringify([
    ["id", "textContent", "ariaLabel", "selectionStart"].map(key => document.activeElement[key]),
    scrollY, rows.scrollTop, range.textContent.split(" ")[0], location.hash])"""

def refresh(name, holds_renamed):
    shutil.copy(name, "new.html")
    os.replace("new.html", "shown.html")
    page.wait_for(f"sheets.textContent.includes('renamed') === {holds_renamed}")

for source in serving("shown.html"), contextlib.nullcontext(("shown.html", None)):
    shutil.copy("page.html", "shown.html")
    with source as (url, _), Page(url, "#job=j1080&sort=Job", width=900, height=600) as page:
        for keys in ["j", *["ArrowDown"] * 9], ["m", "ArrowRight", "ArrowDown"], ["Escape", "/", *"run", "Home"]:
            page.press(*keys)
            page.wait_for("search.value === (new URLSearchParams(location.hash).get('find') || '')")
            before = page.wait_for(f"({PLACE})")
            refresh("next.html", "true")
            assert page.wait_for(f"({PLACE})") == before
            refresh("page.html", "false")
END
}

@test "a selected job that ends between two refreshes says so" {
    two_pages 1101
    browse <<'END'
with serving("page.html") as (url, _), Page(url, "#j1101") as page:
    assert page.facts()["Name"]
    page.press("j")
    os.replace("next.html", "page.html")
    page.wait_for("details.textContent.includes('It has ended')")
    assert page.texts("#listed :focus")
END
}

@test "a server's failure leaves the old page, and the next try recovers" {
    two_pages
    browse <<'END'
import time

cut_short = open("next.html", "rb").read()[:-200]
with serving("page.html") as (url, answers), Page(url, "#j1100") as page:
    page.value("window.isSamePage = true")
    answers += [(503, b"busy"), (0, b""), (0, b""), (200, b"<p>Log in"), (200, cut_short)]
    while answers:
        assert page.facts()["Name"] == "run33" and len(page.tiles()) == 200
        time.sleep(0.1)
    os.replace("next.html", "page.html")
    page.wait_for("details.textContent.includes('renamed')")
    assert page.value("window.isSamePage")
END
}

@test "data that is no longer rewritten is marked as old, with its age" {
    lml -i "$SAMPLE" |
        sed "/key=\"time\"/a <data key=\"time_epoch\" value=\"$(($(date +%s) - 7500))\"/>" >instant.xml
    lml html -i instant.xml --refresh 60 -o stale.html
    lml html -i instant.xml --refresh 3600 -o hourly.html
    lml html -i instant.xml -o still.html
    lml html -i "$SAMPLE" --refresh 1 -o page.html
    browse <<'END'
with Page("stale.html") as page:
    assert page.in_sight("#old") and re.fullmatch(r"2 h \d+ min", *page.texts("#old-age"))
for path in "hourly.html", "still.html":
    with Page(path) as page:
        assert not page.texts("#old") and re.fullmatch(r"2 h \d+ min ago", *page.texts("#age"))

# scontrol's time has no zone, so the file's time stands in.
with serving("page.html") as (url, answers):
    for source in url, "page.html":
        os.utime("page.html")
        with Page(source) as page:
            page.wait_for("!old.hidden && /^at least \\d+ s$/.test(document.getElementById('old-age').textContent)")
            if source == url:
                answers += [(503, b"")] * 2
                page.wait_for("old.textContent.includes('status 503')")
            os.utime("page.html", (2 ** 31, 2 ** 31))
            page.wait_for("old.hidden")
END
}

@test "a page of another release is loaded whole" {
    two_pages
    sed -i 's|"use strict";|& window.isNewer = true;|' next.html
    browse <<'END'
with serving("page.html") as (url, _), Page(url, "#j1100") as page:
    os.replace("next.html", "page.html")
    page.wait_for("window.isNewer && details.textContent.includes('renamed')")
END
}
