#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-or-later
"""Let slurmctld judge "fit" on random configurations.

Each seed draws the settings of a cluster, and a load. Users ask "fit" about random jobs, and then
ask Slurm to start each at once. A job that does not start is tried again on the idle cluster: there
it either starts, and so was "later", or never does. Every fourth job is also submitted on hold,
for "fit --room -j". Each question is put to the live cluster, and to scontrol's text of it.

The program is $LML_SLURM. The exit status is 1 if over 0.5% of the verdicts are wrong, or over
10% unknown; with blocks, if over 2% are wrong, or any is unknown.
"""
import argparse
import collections
import contextlib
import json
import os
import pwd
import random
import re
import shlex
import subprocess
import sys
import time
from pathlib import Path

from random_sites import USERS, Sites

MINICLOUD = Path(__file__).resolve().parent.parent / "support" / "minicloud"
LISTINGS = ["config", "node", "job", "partition", "reservation", "licenses", "topology"]
SIGNS_OF_CRASH = "Unable to contact slurm|Connection reset|Zero Bytes|not connected"

Question = collections.namedtuple("Question", "user options answers")


def has_verdict(question, *verdicts):
    return any(verdict in verdicts for verdict, _ in question.answers.values())


class ControllerCrashed(Exception):
    pass


class Cluster:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.env = {"PATH": os.environ["PATH"], "SLURM_CONF": f"{folder}/slurm.conf"}
        self.site = self.load = self.first_use = None

    def as_user(self, user):
        account = pwd.getpwnam(user)
        return {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": [], "cwd": "/",
                "env": self.env | {"LD_PRELOAD": f"{self.folder}/localhost.so"}, "text": True}

    def run(self, *command, user="root", check=True):
        done = subprocess.run(command, capture_output=True, check=False, **self.as_user(user))
        if re.search(SIGNS_OF_CRASH, done.stderr):
            raise ControllerCrashed
        if check and done.returncode:
            sys.exit(f"{shlex.join(command)}: {done.stdout}{done.stderr}")
        return done.stdout

    def configure(self, site, load):
        """Start afresh. load has a user and options for each job."""
        for name, lines in [("site", site.conf), ("gres", site.gres), ("topology", site.topology)]:
            (self.folder / f"{name}.conf").write_text("\n".join(lines) + "\n")
        subprocess.run([MINICLOUD, "load", self.folder], check=True)
        for name, words in site.reservations.items():
            self.run("scontrol", "create", "reservation", f"ReservationName={name}", *words)
        for user, options in load:
            self.start(user, options)
        self.site, self.load, self.first_use = site, load, self.use()

    def use(self):
        owners = re.findall(r"Owner=.*", self.run("scontrol", "show", "node"))
        return owners, self.run("squeue", "--noheader", "--sort=i", "--format=%A")

    def restore(self):
        """A job may start just as it is cancelled. And a node that is powering up keeps the owner
        and the label of a cancelled job."""
        if self.use() != self.first_use:
            self.configure(self.site, self.load)

    def undo(self, job):
        self.run("scancel", job)
        self.restore()

    def has_started(self, job):
        state = self.run("squeue", "--noheader", "--states=all", "--format=%T", "--jobs", job)
        return state.strip() in ("CONFIGURING", "SUSPENDED")

    def submit(self, user, options):
        """The id of the batch job; empty if Slurm refuses the job."""
        return self.run("sbatch", "--parsable", "-o/dev/null", *options, "--wrap=true", user=user,
                        check=False).strip()

    def scheduler_passes(self):
        return int(re.search(r"Total cycles: +(\d+)", self.run("sdiag"))[1])

    def start(self, user, options):
        """The id of the job, if it starts at once. salloc would wait for the nodes to boot."""
        command = ["salloc", "--immediate", "--no-shell", *options]
        with subprocess.Popen(command, stderr=subprocess.PIPE, **self.as_user(user)) as salloc:
            grant = next((line for line in salloc.stderr if "Granted job" in line), None)
            salloc.kill()
        if grant and self.has_started(grant.split()[-1]):
            return grant.split()[-1]
        # Slurm may "grant" a job that is over a limit of its partition, and may then keep the job.
        self.run("scancel", "--state=PENDING", f"--user={user}")
        return None

    def starts_from_queue(self, user, options):
        job = self.submit(user, options)
        if not job:
            return False
        last_pass = self.scheduler_passes() + 3
        while not self.has_started(job) and self.scheduler_passes() < last_pass:
            time.sleep(0.2)
        has_started = self.has_started(job)
        self.undo(job)
        return has_started

    def would_start(self, user, options, is_expected):
        """salloc answers at once. But sbatch checks more, and the schedulers try more, such as
        doing without --prefer. So the job also goes through the queue if salloc's answer is a
        surprise."""
        job = self.start(user, options)
        if job:
            self.undo(job)
        if bool(job) == is_expected and "--prefer=fat" not in options:
            return bool(job)
        return self.starts_from_queue(user, options)

    def save(self):
        path = self.folder / "listings.txt"
        path.write_text("".join(self.run("scontrol", "-d", "show", listing, check=False)
                                for listing in LISTINGS))
        return str(path)

    def check_use(self):
        """tree takes the use from the nodes' own figures, and must find what the jobs hold. Nodes
        may still be changing their states, so tree gets several tries."""
        program, path = os.environ["LML_SLURM"], self.folder / "whole.xml"
        if re.search("CR_Socket.*CpuSpecList", " ".join(self.site.conf), re.S):
            return  # without a slurmd, Slurm 22.05 gives out the CPU that is set aside
        for _ in range(3):
            self.run(program, "-q", "-o", path)
            saved = self.run(program, "tree", "--json", "-i", path)
            if self.run(program, "tree", "--json") == saved:
                return
        sys.exit(f"tree differs from tree -i {path}, with {self.site.conf}")

    def fit(self, *options):
        done = subprocess.run([os.environ["LML_SLURM"], "fit", "--json", "-q", *options],
                              env=self.env, capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1):
            sys.exit(f"fit {shlex.join(options)}: exit {done.returncode}: {done.stderr}")
        return json.loads(done.stdout)


class Trial:
    """One configuration."""

    def __init__(self, cluster, counts, seed, is_verbose):
        self.cluster = cluster
        self.counts = counts
        self.seed = seed
        self.is_verbose = is_verbose
        self.waiting = []

    def score(self, question, truth):
        self.counts["truth"][truth] += 1
        missed = collections.defaultdict(list)
        for source, (verdict, caveats) in question.answers.items():
            outcome = "right" if verdict == truth else verdict if verdict == "unknown" else "wrong"
            self.counts[source][outcome] += 1
            if outcome == "wrong" or (outcome == "unknown" and self.is_verbose):
                missed[verdict, " ".join(caveats)].append(source)
        for (verdict, caveats), sources in missed.items():
            print(f"seed {self.seed} ({', '.join(sources)}): {verdict}, but {truth}:",
                  question.user, shlex.join(question.options), caveats, flush=True)

    @contextlib.contextmanager
    def surviving_crash(self, options):
        try:
            yield
        except ControllerCrashed:
            print(f"seed {self.seed}: not judged, as slurmctld crashed:", shlex.join(options))
            self.cluster.configure(self.cluster.site, self.cluster.load)

    def ask_of_held_job(self, user, options):
        job = self.cluster.submit(user, ["--hold", *options])
        if not job:
            return {}
        answer = self.cluster.fit("--room", "-j", job)
        self.cluster.run("scancel", job)
        return {"held job": (answer["fits"], answer["caveats"])}

    def ask(self, user, options, is_also_held):
        answers = {}
        self.cluster.restore()
        listings = self.cluster.save()
        for source, words in [("text", ["-i", listings]), ("live", ["--no-test"])]:
            answer = self.cluster.fit(*words, "-u", user, *options)
            answers[source] = (answer["starts"], answer["caveats"])
        # A hold spares a job the check of --prefer. --room is bound by --switches, not by access.
        if is_also_held and not any(re.match("--prefer|--switches", word) for word in options) \
                and all(blocker["kind"] != "access" for blocker in answer["blockers"]):
            answers |= self.ask_of_held_job(user, options)
        question = Question(user, options, answers)
        if self.cluster.would_start(user, options, has_verdict(question, "now")):
            self.score(question, "now")
        else:
            self.waiting.append(question)

    def try_alone(self, site):
        """Each job that has not started, with all gone that waiting would take away."""
        for is_in_reservation in False, True:
            questions = [question for question in self.waiting
                         if ("--reservation=active" in question.options) == is_in_reservation]
            if questions:
                self.cluster.configure(site.after_waiting(is_in_reservation), [])
            for question in questions:
                # Slurm gives --switches up after a while.
                options = [word for word in question.options if not word.startswith("--switches")]
                is_expected = has_verdict(question, "now", "later")
                with self.surviving_crash(options):
                    starts = self.cluster.would_start(question.user, options, is_expected)
                    self.score(question, "later" if starts else "never")

    def run(self, sites, site, request_count):
        rng = sites.rng
        self.cluster.configure(site, [(rng.choice(USERS), options) for options in sites.load(site)])
        self.cluster.check_use()
        for i in range(request_count):
            user, options = rng.choice(USERS), sites.request(site)
            with self.surviving_crash(options):
                self.ask(user, options, i % 4 == 0)
        self.try_alone(site)


def report(counts, has_blocks):
    """Whether the targets are met."""
    truth = counts.pop("truth")
    most_wrong, most_unknown = (0.02, 0) if has_blocks else (0.005, 0.1)
    print(f"{truth.total()} requests: {truth['now']} now, {truth['later']} later,",
          f"{truth['never']} never")
    for source, count in counts.items():
        print(f"{source}:", "{right} right, {unknown} unknown, {wrong} wrong".format_map(count))
    all_sources = sum(counts.values(), collections.Counter())
    return all_sources["wrong"] <= most_wrong * all_sources.total() and \
        all_sources["unknown"] <= most_unknown * all_sources.total() and len(truth) == 3


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cluster", required=True, help="the folder of a started minicloud")
    parser.add_argument("--requests", type=int, default=40, help="for each configuration")
    parser.add_argument("--blocks", action="store_true", help="draw clusters with topology/block")
    parser.add_argument("--verbose", action="store_true", help="also list the unknown verdicts")
    parser.add_argument("seeds", type=int, nargs="+")
    arguments = parser.parse_args()
    cluster = Cluster(arguments.cluster)
    version = re.search(r"(\d+)\.(\d+)", cluster.run("slurmctld", "-V"))
    counts = collections.defaultdict(collections.Counter)
    for seed in arguments.seeds:
        sites = Sites(random.Random(seed), int(version[1] + version[2]), arguments.cluster)
        site = sites.site_with_blocks() if arguments.blocks else sites.site()
        Trial(cluster, counts, seed, arguments.verbose).run(sites, site, arguments.requests)
    sys.exit(not report(counts, arguments.blocks))


if __name__ == "__main__":
    main()
