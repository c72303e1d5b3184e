# SPDX-License-Identifier: GPL-2.0-or-later
"""Random configurations of Slurm, and loads and requests for them; for config_judge.py."""
import dataclasses

USERS = ["daemon", "bin", "sys"]
QUICK_SCHEDULER = "SchedulerParameters=bf_interval=1,sched_interval=1,sched_min_interval=0"


@dataclasses.dataclass
class Site:
    hosts: list
    partitions: list
    conf: list
    topology: list
    gres: list = dataclasses.field(default_factory=list)
    reservations: dict = dataclasses.field(default_factory=dict)  # by name, scontrol's words
    has_blocks: bool = False

    def after_waiting(self, keeps_active):
        """Partitions are up. Only reservations that never end are left; the daily one has just
        ended."""
        kept = ["floating", "daily", *["active"] * keeps_active]
        reservations = {name: list(words) for name, words in self.reservations.items()
                        if name in kept}
        reservations.get("daily", []).append("StartTime=now+1320minutes")
        conf = [line.replace("State=DOWN", "") for line in self.conf]
        return dataclasses.replace(self, conf=conf, reservations=reservations)


def some(rng, *choices):
    """Each choice is (chance, word, ...): with that chance, one of its words is drawn."""
    return [rng.choice(words) for chance, *words in choices if rng.random() < chance]


def names(stem, count):
    return [f"{stem}{i:02}" for i in range(1, count + 1)]


def node_line(hosts, *words):
    addresses = ",".join(["127.0.0.1"] * len(hosts))
    return f"NodeName={','.join(hosts)} NodeAddr={addresses} State=CLOUD " + " ".join(words)


class Sites:
    """release is a number such as 2205."""

    def __init__(self, rng, release, folder):
        self.rng = rng
        self.release = release
        self.folder = folder

    def since(self, release, chance):
        return chance if self.release >= release else 0

    def selection(self):
        rng = self.rng
        if rng.random() < 0.05:
            return ["SelectType=select/linear", *some(rng, (0.5, "SelectTypeParameters=CR_Memory"))]
        unit = rng.choice(["CR_Core_Memory"] * 6 + ["CR_CPU_Memory"] * 2 +
                          ["CR_Core", "CR_CPU", "CR_Socket_Memory"])
        flags = some(rng, (0.15 * ("CPU" not in unit), "CR_ONE_TASK_PER_CORE"), (0.08, "CR_LLN"),
                     (0.1, "CR_Pack_Nodes", "CR_CORE_DEFAULT_DIST_BLOCK"),
                     (self.since(2311, 0.1), "ENFORCE_BINDING_GRES"))
        return ["SelectType=select/cons_tres", "SelectTypeParameters=" + ",".join([unit, *flags])]

    def defaults(self, chance):
        """Of the cluster, or of a partition."""
        return some(self.rng,
                    (chance, "DefMemPerCPU=500", "DefMemPerCPU=2000", "DefMemPerNode=4000"),
                    (chance / 4, "MaxMemPerCPU=4000", "MaxMemPerNode=30000"),
                    (chance / 5, "DefMemPerGPU=8000", "DefMemPerGPU=30000"),
                    (chance / 5, "DefCpuPerGPU=2", "DefCpuPerGPU=4"))

    def cluster(self):
        rng = self.rng
        labels = ",".join([rng.choice(["ondemand", "enforced"]),
                           rng.choice(["noselect", "select", "ondemandselect"])])
        always = ["GresTypes=gpu", "Licenses=solver:6"]
        return [*always, *self.selection(), *self.defaults(0.85), *some(
            rng,
            (0.3, "EnforcePartLimits=ALL", "EnforcePartLimits=ANY"),
            (0.15, f"MCSPlugin=mcs/user\nMCSParameters={labels}"),
            (0.05, "PreemptMode=GANG"),
            (1, *(QUICK_SCHEDULER + words for words in [
                "", "", "", ",pack_serial_at_end", ",bf_busy_nodes,bf_continue", ",bf_licenses",
                ",assoc_limit_stop", ",max_switch_wait=3000"])),
            (1 - self.since(2302, 1), "PrivateData=cloud"))]

    def partition(self, name, hosts):
        rng = self.rng
        words = [*self.defaults(0.2), *some(
            rng,
            (0.25, *(f"OverSubscribe={mode}" for mode in
                     ["EXCLUSIVE", "EXCLUSIVE", "YES:2", "FORCE:1", "FORCE:2", "FORCE:4"])),
            (0.1, "ExclusiveUser=YES"), (0.1, "LLN=YES"), (0.1, "MaxCPUsPerNode=6"),
            (self.since(2302, 0.1), "MaxCPUsPerSocket=2", "MaxCPUsPerSocket=3"),
            (0.15, "MaxNodes=4"), (0.05, "MinNodes=2"), (0.2, "MaxTime=600"),
            (0.15, "PriorityTier=5"), (0.05, "AllowGroups=daemon,bin"),
            (0.02, "RootOnly=YES", "ReqResv=YES", "AllocNodes=elsewhere"),
            (0.04, "State=DOWN", "State=DRAIN", "State=INACTIVE"))]
        return f"PartitionName={name} Nodes={','.join(hosts)} " + " ".join(words)

    def tree(self, hosts):
        """With leaves of 4 or 6 nodes, which a spine may join; the last nodes may be on none."""
        rng = self.rng
        if rng.random() < 0.3:
            return [], []
        size = rng.choice([4, 6])
        leaves = [hosts[i:i + size] for i in range(0, len(hosts), size)][:rng.choice([-1, 9, 9, 9])]
        lines = [f"SwitchName=leaf{i} Nodes={','.join(leaf)}" for i, leaf in enumerate(leaves)]
        joined = rng.choice([2, len(leaves), len(leaves), len(leaves)])
        lines.append(f"SwitchName=spine Switches=leaf[0-{joined - 1}]")
        return ["TopologyPlugin=topology/tree",
                *some(rng, (0.2, "TopologyParam=TopoOptional", "TopologyParam=Dragonfly"))], lines

    def reservations(self, hosts):
        unreserved = self.rng.sample(hosts, len(hosts))

        def on_nodes(*words):
            return ["Nodes=" + ",".join(unreserved.pop() for _ in range(4)), *words]

        kinds = {
            "active": on_nodes("Users=daemon", "StartTime=now", "Duration=5000"),
            "soon": on_nodes("Users=mail", "StartTime=now+100minutes", "Duration=600"),
            "floating": on_nodes("Users=mail", "StartTime=now+100minutes", "Duration=600",
                                 "Flags=TIME_FLOAT"),
            "daily": on_nodes("Users=mail", "StartTime=now+100minutes", "Duration=120",
                              "Flags=DAILY"),
            "licences": ["Licenses=solver:3", "Users=mail", "StartTime=now+100minutes",
                         "Duration=600", "Flags=LICENSE_ONLY"],
        }
        return {name: words for name, words in kinds.items() if self.rng.random() < 0.2}

    def site(self):
        """24 nodes of five kinds, in three partitions."""
        rng = self.rng
        plain, threaded, gpu, mixed, fat = (names("a", 8), names("b", 6), names("g", 6),
                                            names("h", 2), names("f", 2))
        hosts = plain + threaded + gpu + mixed + fat
        is_bound = rng.random() < 0.5
        cores = ["Cores=0-5", "Cores=6-11"] if is_bound else ["", ""]

        def extras():
            return some(rng, (0.15, "MemSpecLimit=2000"), (0.3, "TmpDisk=1000", "TmpDisk=9000"),
                        (0.2, "Weight=5", "Weight=50"))

        nodes = [
            node_line(plain, "Sockets=2 CoresPerSocket=4 RealMemory=32000", *extras(),
                      *some(rng, (0.1, "CpuSpecList=0"))),
            node_line(threaded, "Sockets=2 CoresPerSocket=4 ThreadsPerCore=2 RealMemory=64000",
                      "Features=ht", *extras()),
            node_line(gpu, "Sockets=2 CoresPerSocket=6 RealMemory=96000 Features=gpu",
                      "Gres=gpu:a100:4", *extras(),
                      *some(rng, (self.since(2405, 0.3 * is_bound), "RestrictedCoresPerGPU=1"))),
            node_line(mixed, "Sockets=2 CoresPerSocket=4 ThreadsPerCore=2 RealMemory=96000",
                      "Features=gpu,ht Gres=gpu:h100:2,gpu:v100:2", *extras()),
            node_line(fat, "Sockets=4 CoresPerSocket=8 RealMemory=256000 Features=fat", *extras()),
        ]
        gres = [f"NodeName=g[01-06] Name=gpu Type=a100 File={self.folder}/gpu[0-1] {cores[0]}",
                f"NodeName=g[01-06] Name=gpu Type=a100 File={self.folder}/gpu[2-3] {cores[1]}",
                f"NodeName=h[01-02] Name=gpu Type=h100 File={self.folder}/gpu[0-1]",
                f"NodeName=h[01-02] Name=gpu Type=v100 File={self.folder}/gpu[2-3]"]
        partitions = {"all": hosts, "cpu": plain + threaded + fat, "gpu": gpu + mixed}
        plugin, topology = self.tree(hosts)
        cluster = self.cluster()
        if "SelectType=select/linear" in cluster and self.release >= 2405:  # which takes no tree
            plugin, topology = [], []
        conf = [*cluster, *plugin, *nodes,
                *(self.partition(*item) for item in partitions.items())]
        return Site(hosts, list(partitions), conf, topology, gres, self.reservations(hosts))

    def site_with_blocks(self):
        """8 racks in blocks, and 4 nodes beside them."""
        rng = self.rng
        size = rng.choice([4, 6, 8])
        racks, beside = names("r", 8 * size), names("c", 4)
        topology = [f"BlockName=rack{i} Nodes={','.join(racks[i * size:(i + 1) * size])}"
                    for i in range(8)]
        widths = rng.choice([[], [1], [1, 2], [1, 4], [1, 2, 4], [1, 2, 4, 8]])
        if widths:
            topology.append("BlockSizes=" + ",".join(str(size * width) for width in widths))
        whole = "Exclusive=TOPO" if self.release >= 2605 else "ExclusiveTopo=YES"
        conf = ["SelectType=select/cons_tres", "SelectTypeParameters=CR_Core_Memory",
                "DefMemPerCPU=1000", "GresTypes=gpu", "TopologyPlugin=topology/block",
                QUICK_SCHEDULER,
                node_line(racks, "Sockets=2 CoresPerSocket=4 RealMemory=32000 Gres=gpu:b200:4"),
                node_line(beside, "Sockets=2 CoresPerSocket=4 RealMemory=32000"),
                f"PartitionName=racks Nodes={','.join(racks)}",
                f"PartitionName=whole Nodes={','.join(racks)} {whole}",
                f"PartitionName=cpu Nodes={','.join(beside)}"]
        gres = [f"NodeName={','.join(racks)} Name=gpu Type=b200 File={self.folder}/gpu[0-3]"]
        return Site(racks + beside, ["racks"] * 12 + ["whole", "cpu"], conf, topology, gres,
                    has_blocks=True)

    def load(self, site):
        """The options of jobs to start, as far as they can."""
        rng = self.rng
        for _ in range(rng.randint(8, 30)):
            host = rng.choice(site.hosts)
            options = [f"--nodelist={host}", f"-n{rng.randint(1, 8)}", "--mem=4G"]
            if site.has_blocks:
                options += ["-pracks", *some(rng, (0.6, "--exclusive"))[:1]]
                options += some(rng, (0.04 * ("--exclusive" not in options), "--exclusive=topo"))
            else:
                options += ["-p" + rng.choice(["all", "gpu" if host[0] in "gh" else "cpu"]), *some(
                    rng, (0.6 * (host[0] in "gh"), "--gres=gpu:1", "--gres=gpu:2"),
                    (0.3, "--mem=1G", "--mem=20G"), (0.08, "--licenses=solver:1"),
                    (0.2, "--exclusive=user", "--exclusive=mcs", "--oversubscribe", "--exclusive"))]
            yield [*options, f"--time={rng.randint(60, 90)}"]

    def cpu_size(self):
        rng = self.rng
        nodes = rng.choice([1, 1, 1, 2, 2, 3, 4, 6])
        return rng.choice([
            [f"-N{nodes}"],
            [f"-N{nodes}-{nodes + 2}", f"-n{(nodes + 2) * rng.randint(1, 4)}"],
            [f"-N{nodes}", f"--ntasks-per-node={rng.choice([1, 2, 4, 8])}"],
            [f"-N{nodes}", f"-n{nodes * rng.randint(1, 8) + rng.randrange(2)}"],
            [f"-n{rng.choice([1, 1, 2, 7, 16, 33, 64, 100])}"],
        ]) + some(rng, (0.3, "-c2", "-c3", "-c4", "-c8"))

    def gpu_size(self):
        rng = self.rng
        nodes = rng.choice([1, 1, 1, 2, 2, 3, 4])
        kind = rng.choice(["", "", "a100:", "a100:", "h100:"])
        count = rng.randint(1, 2 if kind == "h100:" else 4)
        cpus = some(rng, (0.4, "-c2", "-c4", "-c8"))
        return rng.choice([
            [f"-N{nodes}", f"--gres=gpu:{kind}{count}", *cpus],
            [f"-N{nodes}", f"--gpus-per-node={kind}{count}", f"--ntasks-per-node={count}", *cpus],
            [f"-N{nodes}", f"--gres=gpu:{kind}{count}", f"--cpus-per-gpu={rng.choice([2, 4])}"],
            [f"-n{nodes * count}", f"--gpus-per-task={kind}1", *cpus],
            [f"-N{nodes}", f"--gpus={kind}{nodes * count}", *cpus],
        ]) + some(rng, (0.15, "--gres-flags=enforce-binding", "--gres-flags=disable-binding"))

    def block_request(self, site):
        rng = self.rng
        partition = rng.choice(site.partitions)
        if partition == "cpu":
            return ["-pcpu", f"-N{rng.randint(1, 5)}", "--time=30"]
        size = rng.choice([1, 2, 2, 3, 4, 4, 6, 8, 12])
        options = [f"-p{partition}", f"-N{size * rng.choice([1, 1, 2, 2, 3, 4])}", "--time=30"]
        if rng.random() < 0.6:
            options += [f"--segment={size}"]
            options += some(rng, (self.since(2511, 0.2), "--spread-segments"),
                            (self.since(2511, 0.2), "--consolidate-segments"))
        return options + some(rng, (0.9, "--exclusive", "--exclusive", "--exclusive=topo",
                                    "--ntasks-per-node=4", "--gpus-per-node=4"))

    def request(self, site):
        rng = self.rng
        if site.has_blocks:
            return self.block_request(site)
        wants_gpus = rng.random() < 0.35
        options = self.gpu_size() if wants_gpus else self.cpu_size()
        own = "gpu" if wants_gpus else "cpu"
        return options + some(
            rng,
            (1, "-pall", "-pall", f"-p{own}", f"-p{own}", f"-p{own},all"),
            (1, "--time=30", "--time=30", "--time=300", "--time=300", "--time=3000"),
            (0.6, "--mem=2G", "--mem=10G", "--mem=30G", "--mem=60G", "--mem-per-cpu=500",
             "--mem-per-cpu=3500", "--mem-per-cpu=6000"),
            (0.25, "--exclusive", "--exclusive", "--exclusive=user", "--exclusive=mcs",
             "--oversubscribe"),
            (0.12, "-Cht", "-Cfat", "-Cht|fat", "-C[ht|fat]", "--prefer=fat"),
            (0.08, "--switches=1", "--switches=2", "--spread-job"),
            (0.08, "--threads-per-core=1", "--ntasks-per-core=1"),
            (0.06, "--sockets-per-node=2", "--cores-per-socket=3", "--ntasks-per-socket=2"),
            (0.04, "--tmp=5000", "--overcommit"),
            (0.01, "--contiguous"),
            (0.08, "--nodelist=" + rng.choice(site.hosts),
             "--exclude=" + ",".join(rng.sample(site.hosts, 5))),
            (0.06, "--licenses=solver:2", "--licenses=solver:5"),
            (0.1 * ("active" in site.reservations), "--reservation=active"))
