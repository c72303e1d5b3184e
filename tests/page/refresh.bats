#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The web page with --refresh: as a file, and from a web server on loopback.

load ../support/common
load ../support/page

# two_pages [ID]: write page.html, and next.html in which job 1100 has another name, and the job
# with that id has gone.
two_pages() {
    generate 200 300 >first.txt
    lml html -i first.txt --refresh "${REFRESH:-60}" -o page.html
    edit_job 1100 's/JobName=\S+/JobName=renamed/' <first.txt | edit_job "${1:-none}" d |
        lml html -q -i - --refresh "${REFRESH:-60}" -o next.html
}

@test "a refresh shows the new data, and keeps the selection, the focus and the scrolling" {
    two_pages
    browse <<'END'
import itertools

PLACE = """[["id", "textContent", "ariaLabel", "selectionStart"].map(key => document.activeElement[key]),
    scrollY, rows.scrollTop, range.textContent.split(" ")[0], location.hash]"""

with serving("shown.html") as (url, _):
    for source in url, "shown.html":
        publish("page.html", NOW)
        names = itertools.cycle(["next.html", "page.html"])
        with StillPage(source, "#job=j1080&sort=Job", width=900, height=600) as page:
            for keys in ["j", *["ArrowDown"] * 9], ["m", "ArrowRight", "ArrowDown"], ["Escape", "/", *"run", "Home"]:
                page.press(*keys)
                page.wait_for_search()
                page.settle()
                assert page.each("#screen :focus", "1") == [1]
                before, name = page.value(PLACE), next(names)
                publish(name, page.now() + 60)
                page.refresh()
                assert page.value("sheets.textContent.includes('renamed')") == (name == "next.html")
                assert page.value(PLACE) == before, (source, before, page.value(PLACE))
END
}

@test "the banner of old data moves nothing in the window when a refresh brings or ends it" {
    two_pages
    browse <<'END'
def refresh(name, age, after=60):
    """Returns whether the banner shows afterwards."""
    publish(name, page.now() + after - age)
    page.refresh(after)
    assert abs(page.each(watched, "e.getBoundingClientRect().top")[0] - top) < 1, (source, width, name, age)
    return bool(page.texts("#old"))

with serving("shown.html") as (url, _):
    for source, width, link, watched in [(url, 900, "#jobs", "#jobs"), ("shown.html", 900, "#j1080", "#jobs"),
                                         ("shown.html", 1400, "#trouble", "#trouble")]:
        publish("page.html", NOW - 120)
        with StillPage(source, link, width=width, height=600) as page:
            top, = page.each(watched, "e.getBoundingClientRect().top")
            assert page.value("scrollY") > 100
            # The first data turns three intervals old while the next is on its way.
            assert not refresh("next.html", 0, after=60.5)
            assert refresh("page.html", 600)
            assert not refresh("next.html", 0)
END
}

@test "a key puts off the reload of a file" {
    two_pages
    browse <<'END'
with StillPage("page.html", "#j1100") as page:
    os.replace("next.html", "page.html")
    page.pass_time(59)
    page.press("j")
    page.pass_time(59)
    assert page.value("history.state") is None and page.facts()["Name"] == "run33"  # no place is noted
    page.refresh(after=1)
    assert page.facts()["Name"] == "renamed"
END
}

@test "a selected job that ends between two refreshes says so" {
    two_pages 1101
    browse <<'END'
with serving("page.html") as (url, _), StillPage(url, "#j1101") as page:
    assert page.facts()["Name"]
    page.press("j")
    os.replace("next.html", "page.html")
    page.refresh()
    assert "It has ended" in page.texts("#details p")[0] and page.texts("#listed :focus")
END
}

@test "a server's failure leaves the old page, is named, and the next try recovers" {
    two_pages
    browse <<'END'
cut_short = open("next.html", "rb").read()[:-200]
publish("page.html", NOW - 600)
with serving("shown.html") as (url, answers), StillPage(url, "#j1100") as page:
    page.value("window.isSamePage = true")
    for answer, cause in [((200, b""), "other than"), ((503, b"busy"), "status 503"), ((0, b""), "does not answer"),
                          ((200, b"<p>Log in"), "other than"), ((200, cut_short), "other than")]:
        answers[:] = [answer] * 5  # the browser tries again if the server hangs up
        page.refresh()
        assert page.facts()["Name"] == "run33" and len(page.tiles()) == 200
        assert cause in page.texts("#old-cause")[0], answer
    answers.clear()
    publish("next.html", page.now())
    page.refresh()
    assert page.facts()["Name"] == "renamed" and page.value("window.isSamePage") and not page.texts("#old")
END
}

@test "data that is no longer rewritten is marked as old, with its age" {
    lml -i "$SAMPLE" -o state.xml
    sed -i "/key=\"time\"/a <data key=\"time_epoch\" value=\"$((1800000000 - 7500))\"/>" state.xml # before NOW
    lml html -i state.xml --refresh 60 -o stale.html
    lml html -i state.xml --refresh 3600 -o hourly.html
    lml html -i state.xml -o still.html
    lml html -i "$SAMPLE" --refresh 60 -o page.html
    browse <<'END'
with StillPage("stale.html") as page:
    assert page.in_sight("#old") and page.texts("#old-age") == ["2 h 5 min"]
for path in "hourly.html", "still.html":
    with StillPage(path) as page:
        assert not page.texts("#old") and page.texts("#age") == ["2 h 5 min ago"]

# scontrol's time has no zone, so the file's time stands in.
with serving("shown.html") as (url, _):
    for source in url, "shown.html":
        publish("page.html", NOW - 170)
        with StillPage(source) as page:
            page.pass_time(10)
            assert not page.texts("#old")
            page.pass_time(1)
            assert page.texts("#old-age, #old-cause") == ["at least 3 min", "The page has not been rewritten."]
            publish("page.html", page.now())
            page.refresh(after=49)
            assert not page.texts("#old")
END
}

@test "the banner tells a server that hangs, and a new page of an old state, from an old page" {
    lml -i "$SAMPLE" -o state.xml
    sed -i "/key=\"time\"/a <data key=\"time_epoch\" value=\"$((1800000000 - 7500))\"/>" state.xml # before NOW
    lml html -i state.xml --refresh 60 -o page.html
    browse <<'END'
import threading

publish("page.html", NOW)
with serving("shown.html") as (url, answers), StillPage(url) as page:
    assert "old state" in page.texts("#old-cause")[0]
    release = threading.Event()
    answers.append(("hang", release))
    page.pass_time(60)
    page.pass_time(3)
    assert page.texts("#old-cause") == ["The server does not answer."]
    release.set()
END
}

@test "a page goes on following its file after that was once written without --refresh" {
    two_pages
    lml html -i "$SAMPLE" -o still.html
    browse <<'END'
with serving("shown.html") as (url, _):
    for source in url, "shown.html":
        publish("page.html", NOW)
        with StillPage(source, "#j1100") as page:
            publish("still.html", NOW)
            page.refresh()
            assert page.texts("h1") == ["demo"]
            publish("next.html", page.now())
            page.refresh()
            assert page.facts()["Name"] == "renamed"
END
}

@test "a page that is opened as a file outlasts a file that is missing, empty or cut short" {
    two_pages
    browse <<'END'
whole = open("next.html", "rb").read()
publish("page.html", NOW)
with StillPage("shown.html", "#j1100") as page:
    for content in b"", whole[:2000], whole[:-200], None:
        os.remove("shown.html")
        if content is not None:
            open("shown.html", "wb").write(content)
        page.refresh(reloads=False)
        assert page.facts()["Name"] == "run33"
    assert page.texts("#old-cause") == ["The file is missing, empty or cut short."]
    publish("next.html", page.now() + 60)
    page.refresh()
    assert page.facts()["Name"] == "renamed" and not page.texts("#old")
open("shown.html", "wb").write(whole[:-200])
with StillPage("shown.html", "#j1100") as page:  # cut short from the start
    publish("next.html", NOW)
    page.refresh()
    assert page.facts()["Name"] == "renamed"
END
}

@test "a page of another release is loaded whole, by the browser's own clock" {
    REFRESH=1 two_pages
    # The newer page hardly refreshes, and so stays for the test to look at.
    sed -i 's|"use strict";|& window.isNewer = true;|; s| data-refresh="1"| data-refresh="999"|' next.html
    browse <<'END'
with serving("page.html") as (url, _), Page(url, "#j1100") as page:
    os.replace("next.html", "page.html")
    page.wait_for_load()
    assert page.value("window.isNewer") and page.facts()["Name"] == "renamed"
END
}
