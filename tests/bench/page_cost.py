# SPDX-License-Identifier: GPL-2.0-or-later
"""For bench.py: a cluster that is costly as a page, and the page's speed in a browser."""
import statistics
import time

from browser import Tab, new_browser

# takeTime() first gives the time until the page is drawn. After that it gives the time from the
# last key or click until the page has put the choice into its address and the next frame is drawn.
STOPWATCH = """{
    let began = 0, took, stop;
    const arm = () => { took = new Promise(done => { stop = done; }); };
    const afterFrame = () => requestAnimationFrame(() => setTimeout(() => {
        stop(performance.now() - began);
    }));
    arm();
    window.takeTime = () => took.finally(arm);
    addEventListener("load", afterFrame);
    for (const kind of ["keydown", "click", "change"])
        addEventListener(kind, event => { began = event.timeStamp; }, true);
    for (const name of ["pushState", "replaceState"]) {
        history[name] = (...args) => {
            History.prototype[name].apply(history, args);
            afterFrame();
        };
    }
}"""


def select_explained_job(page):
    page.value("""{
        const { choose, currentPage } = modules["js/state.js"];
        const jobs = Array.from(currentPage().cluster.jobs.values());
        const { id } = jobs.find(job => job.answer.some(entry => entry.nodelist));
        dispatchEvent(new Event("change"));
        choose({ job: id, colour: "" })}""")


ACTIONS = [
    ("the first search", lambda page: page.press("/", "7")),
    ("a search, typed on", lambda page: page.press("3")),
    ("clearing it", lambda page: page.click("#clear")),
    ("a filter by user", lambda page: page.choose("#user", "user7")),
    ("a filter by partition", lambda page: page.choose("#partition", "low")),
    ("clearing them", lambda page: page.click("#clear")),
    ("zooming in", lambda page: page.click(".box > a")),
    ("zooming out", lambda page: page.click("#path a")),
    ("colouring by job", lambda page: page.choose("#colour", "job")),
    ("colouring by memory", lambda page: page.choose("#colour", "memory")),
    ("sorting by name", lambda page: page.click("th.name button")),
    ("selecting a job", lambda page: page.click("#listed a")),
    ("the days ahead", lambda page: page.click("[data-view=ahead]")),
    ("a longer time ahead", lambda page: page.choose("#hours", "168")),
    ("a filter by user, ahead", lambda page: page.choose("#user", "user7")),
    ("clearing it, ahead", lambda page: page.click("#clear")),
    ("zooming in, ahead", lambda page: page.click("#lanes a")),
    ("zooming out, ahead", lambda page: page.click("#path a")),
    ("back to the map", lambda page: page.click("[data-view='']")),
    ("selecting a waiting job", select_explained_job),
]


def dense_cluster(nodes, jobs_each):
    """As scontrol would print it, with a job on every CPU."""
    records = [f"NodeName=node{node} CPUAlloc={jobs_each} CPUTot={jobs_each} RealMemory=768000\n"
               "   State=ALLOCATED Partitions=serial\n" for node in range(nodes)]
    for number in range(nodes * jobs_each):
        node, cpu = divmod(number, jobs_each)
        records.append(
            f"JobId={number + 1} JobName=run{number % 97}\n"
            f"   UserId=user{number % 40}({number % 40}) GroupId=users(100)\n"
            "   Priority=1 Nice=0 Account=project QOS=normal\n   JobState=RUNNING Reason=None\n"
            "   RunTime=01:00:00 TimeLimit=1-00:00:00\n   SubmitTime=2026-03-02T01:00:00\n"
            f"   StartTime=2026-03-02T11:00:00\n   Partition=serial\n   NodeList=node{node}\n"
            f"   NumNodes=1 NumCPUs=1\n     Nodes=node{node} CPU_IDs={cpu} Mem=2000 GRES=\n"
            "   WorkDir=/home\n   Power=\n")
    return "\n".join(records)


def seconds_taken(page):
    return page.value("takeTime()") / 1000


def one_visit(path):
    with new_browser(), Tab(path, width=1440, height=800, first_script=STOPWATCH) as page:
        times = [seconds_taken(page)]
        time.sleep(1)  # as one looks before one types
        for _, act in ACTIONS:
            act(page)
            times.append(seconds_taken(page))
    return times


def in_browser(path):
    """The name, the median seconds and the target of each step."""
    names = ["opening it", *(name for name, _ in ACTIONS)]
    medians = [statistics.median(own) for own in zip(*(one_visit(path) for _ in range(5)))]
    return zip(names, medians, [2] + [0.25] * len(ACTIONS))
