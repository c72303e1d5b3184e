#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# fit as ordinary users run it, on the jobs of "minidbd busy". The expected values follow from what
# minidbd gives to sacctmgr and sbatch.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load ../support/records
load slurm

setup_file() {
    need jq
    start_cluster_with_dbd
    minidbd busy
    cp "$SLURM_CONF" "$CLUSTER/slurm.conf.first"
}

# fit_as USER ARG...
fit_as() {
    watched 2 minidbd as "$1" "$CLUSTER/lml_slurm" fit "${@:2}"
}

# said USER ARG...: the verdict, the hours until the start, and each blocker's kind or limit.
said() {
    fit_as "$@" --json | jq -r '[.starts, (.start_in_seconds | if . then . / 3600 | round else "-" end),
        (.blockers[] | .name // .kind)] | join(" ")'
}

id_of() {
    awk -v name="$1" '$1 == name { print $3 }' "$CLUSTER/jobs"
}

next_job_id() {
    scontrol show config | sed -n 's/^NEXT_JOB_ID *= //p'
}

limit_requests() {
    sdiag | awk -F 'count:' '/REQUEST_ASSOC_MGR_INFO/ { n = $2 + 0 } END { print n + 0 }'
}

has_idle_node() {
    [[ $(sinfo -h -n big1 -o %t) == idle ]]
}

restart_with() {
    printf '%s\n' "$(<"$CLUSTER/slurm.conf.first")" "$@" >"$SLURM_CONF"
    minidbd restart
    await has_idle_node
    await shown job "$(id_of wide)" SchedNodeList=cpu
}

@test "each waiting job's owner is told why it waits, and until when" {
    while read -r name expected; do
        echo "$name"
        said "$(awk -v name="$name" '$1 == name { print $2 }' "$CLUSTER/jobs")" -j "$(id_of "$name")" |
            is "$expected"
    done <<'END'
wide      later 6 resources
gresuser  later 24 MaxTRESPerUser
cpumins   later - GrpTRESMins
maxwall   never - MaxWall
behind    later 10 queue
depend    later 36 dependency
held      later - hold
begin     later 8 hold
END
    said bin -j "$(id_of maxwall)" --time=60 | is 'now 0'
}

@test "the lists have squeue's jobs in squeue's order, and the lead in priority is sprio's" {
    run -1 fit_as bin --json
    jq -r '.jobs[].job' <<<"$output" | sort | diff <(squeue -h -t PD -u bin -o %i | sort) -
    run -1 fit_as sys --queue --json
    jq -r '.jobs[] | select(.blockers[0].kind | IN("hold", "dependency") | not) | .job' <<<"$output" >listed
    squeue -h -t PD -S -p,i -o '%i %r' | grep -vE 'Held|Dependency|BeginTime' | cut -d ' ' -f 1 | diff - listed

    # Of the jobs in batch, "wide" is the only one with QOS high.
    first=$(grep -xFf <(squeue -h -p batch -o %i) listed | sed -n 2p)
    run -1 fit_as "$(squeue -h -j "$first" -o %u)" -j "$first" --json
    jq -r '.in_line | .position, .factor, .points' <<<"$output" |
        is 2 QOS $(($(sprio -h -j "$(id_of wide)" -o %Q) - $(sprio -h -j "$first" -o %Q)))
}

@test "a user is held to their own accounts, groups and limits, with and without sbatch's test" {
    while IFS='|' read -r user options expected; do
        echo "$user $options"
        # shellcheck disable=SC2086 # a list of words
        said "$user" --no-test $options | is "$expected"
        # shellcheck disable=SC2086
        said "$user" $options | cut -d ' ' -f 1 | is "${expected%% *}"
        # shellcheck disable=SC2086
        said root -u "$user" $options | is "$expected"
    done <<'END'
sys|-p gpu -n 32|now 0
sys|-p gpu -n 33|later 5 GrpTRES
mail|-p bigmem -n 1|now 0
news|-p bigmem -n 1|never - access
news|-p owner -n 1|never - access
bin|-p owner -n 1|now 0
bin|-n 1 --qos=high|never - access
man|-p gpu --gres=gpu:2 -A cs --qos=long|now 0
man|-p gpu --gres=gpu:2 -A ml --qos=long|later 20 GrpTRES
news|-n 1 --qos=debug --time=5|never - MaxSubmitJobsPerUser
uucp|-n 1|never - access
END
}

@test "the test takes one job id and submits nothing; --no-test, --room, -j and -u take none" {
    squeue -ha -o %A >before
    first=$(next_job_id)
    fit_as bin -n 1 --no-test && fit_as bin -n 1 --room && fit_as root -u bin -n 1
    run -1 fit_as bin -j "$(id_of held)"
    [[ $(next_job_id) == "$first" ]]
    fit_as bin -n 1
    [[ $(next_job_id) == $((first + 1)) ]]
    squeue -ha -o %A | diff before -
}

@test "the limits cost one request, and room alone none" {
    before=$(limit_requests)
    fit_as bin -n 1 --room && lml >/dev/null && lml driver <<<'<layout/>' >/dev/null
    [[ $(limit_requests) == "$before" ]]
    fit_as bin -n 1
    [[ $(limit_requests) == $((before + 1)) ]]
}

@test "PTP's column why tells a user of a limit, at the cost of one request for the limits" {
    owner=$(awk '$1 == "gresuser" { print $2 }' "$CLUSTER/jobs")
    before=$(limit_requests)
    minidbd as "$owner" "$CLUSTER/lml_slurm" driver >answer.xml <<'END'
<layout><tablelayout gid="org.eclipse.ptp.rm.lml.ui.InactiveJobsView"><column key="why"/></tablelayout></layout>
END
    [[ $(limit_requests) == $((before + 1)) ]]
    lmlcheck --rows answer.xml | grep '^why=' >lines
    grep "^why=later, about .*MaxTRESPerUser.* step=$(id_of gresuser) " lines
    [[ $(grep -c " owner=$owner " lines) == $(squeue -h -t PD -u "$owner" | wc -l) ]]
    run -1 grep -v " owner=$owner " lines
}

@test "a job that the test finds no nodes for just now is not taken as refused" {
    scontrol update NodeName=big1 State=DRAIN Reason=test
    said mail -p bigmem -n 1 >drained
    scontrol update NodeName=big1 State=RESUME
    is 'later - resources' <drained
    minidbd as mail salloc -Q --no-shell -p gpu -n 1 -L solver:4 -t 120
    said bin -p gpu -n 1 -L solver | is 'later 2 resources'
}

@test "a job of a backfill window's size is started, and one that is longer or larger waits" {
    # judged ID: the job runs, or backfill has given it a later start.
    judged() { [[ $(squeue -h -j "$1" -o '%T %S') =~ ^(RUNNING|PENDING\ 2) ]]; }
    # fate OPTION...
    fate() {
        local id
        id=$(minidbd as mail sbatch --parsable -o /dev/null -D / --nice=5000000 -p batch "$@" --wrap='exec sleep 600')
        await judged "$id" >&2
        squeue -h -j "$id" -o %T
        scancel "$id"
        await is_gone "$id" >&2
    }
    is_gone() { [[ -z $(squeue -h -j "$1" -t PD,R,CF,CG -o %A) ]]; }
    minidbd as mail "$CLUSTER/lml_slurm" tree --backfill -p batch --json >windows.json
    cat windows.json
    read -r starts minutes nodes whole cpus < <(jq -r '.partitions[0].windows[0] |
        [.starts, .seconds / 60, .nodes, .whole_nodes, .cpus] | join(" ")' windows.json)
    # cpu[11-12] are idle, and cpu10 has 20 CPUs left, until "wide" is due within 6 hours.
    [[ "$starts $nodes $whole $cpus" == 'now 3 2 84' ]]
    ((minutes > 300 && minutes < 360))
    fate -N "$nodes" -n "$cpus" --time=$((minutes + 5)) | is PENDING
    fate -N "$nodes" -n $((cpus + 1)) --time=10 | is PENDING
    fate -N "$nodes" -n "$cpus" --time=$((minutes - 5)) | is RUNNING
}

@test "the site's submit filter is heard: its refusal, its partition, and its changes" {
    cat >"$CLUSTER/job_submit.lua" <<'END'
function slurm_job_submit(job, partitions, uid)
    if job.num_tasks == 13 then
        slurm.log_user("thirteen tasks bring bad luck")
        return slurm.ERROR
    end
    if job.num_tasks == 7 then job.partition = "short" end
    if job.features == "any" then job.features = "a100" end
    return slurm.SUCCESS
end
function slurm_job_modify(job, record, partitions, uid) return slurm.SUCCESS end
END
    restart_with JobSubmitPlugins=lua
    run -1 --separate-stderr fit_as bin -n 13
    [[ ${lines[0]} == 'It never starts.' && ${lines[1]} == *'thirteen tasks bring bad luck'* ]]
    fit_as bin -n 13 --no-test
    fit_as bin -n 7 --json | jq -r '.starts, .partition, .options[0].nodes' | is now short cpu14
    said bin -p gpu -C any | is 'unknown - resources'
}

@test "under PrivateData, what is hidden is unknown to a user, and known to root" {
    idle=$(scontrol show hostnames "$(squeue -h -j "$(id_of wide)" -o %Y)" | grep -x 'cpu1[12]')
    restart_with PrivateData=jobs
    await shown node "$idle" PLANNED
    said news -w "$idle" --time=1-0 | is 'unknown -'
    said news -p gpu -w gpu02 | is 'now 0'
    said root -u news -w "$idle" --time=1-0 | cut -d ' ' -f 1,3 | is 'later queue'
    for kind in usage reservations; do
        restart_with PrivateData=$kind
        fit_as sys -p gpu -n 1 --json | jq -r '.starts, .unknowns[]' | grep -c "^unknown\|PrivateData=$kind" | is 2
        said root -u sys -p gpu -n 1 | is 'now 0'
    done
    # Root sees the reservations, but a report that everybody can read does not.
    install -m 644 /dev/null public.json
    run -1 lml fit -j "$(id_of maxwall)" --time=60 --json -o public.json
    jq -r '.starts, .unknowns[]' public.json | grep -c '^unknown\|Reservations are hidden' | is 2
}

@test "the page tells of a limit for one request, and asks for no limits if no job waits" {
    restart_with
    before=$(limit_requests)
    lml html | grep -P "^j$(id_of gresuser)\tblockers\t.*MaxTRESPerUser"
    [[ $(limit_requests) == $((before + 1)) ]]
    scancel -t PENDING
    lml html | grep -F '</html>'
    [[ $(limit_requests) == $((before + 1)) ]]
}
