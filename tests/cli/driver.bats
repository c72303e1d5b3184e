#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck disable=SC2154 # bats' "run" sets stderr

load ../support/common

REQUESTS=$ROOT/tests/data/requests
FIRST=$REQUESTS/01-first-poll.xml

xpath() {
    xmllint --xpath "$1" "${2:-answer.xml}"
}

status_of() {
    xpath "string(//info[data[@key='step' and @value='$1']]/data[@key='status']/@value)"
}

# A cache that can be told from the sample by its one node.
make_cache() {
    echo 'NodeName=cached CPUTot=2 State=IDLE' | lml -i - -o "${1:-cache.xml}"
    chmod 644 "${1:-cache.xml}"
}

# answers_from cache|input REQUEST ARG...
answers_from() {
    local expected=$1 request=$2
    shift 2
    lml driver -i "$SAMPLE" "$@" <"$request" >answer.xml
    if [[ $expected == cache ]]; then
        [[ $(lmlcheck answer.xml) == "ok: 1 nodes" ]]
    else
        [[ $(lmlcheck answer.xml) == "ok: 60 nodes" ]]
    fi
}

layouts() {
    python3 "$ROOT/tests/support/layouts.py" "$@"
}

# request_for Active|Inactive COLUMN...: each COLUMN is "KEY [ATTRIBUTES] [| THOSE OF A FILTER]".
request_for() {
    local position=0 column key attributes filter
    echo "<layout><tablelayout gid='org.eclipse.ptp.rm.lml.ui.$1JobsView'>"
    for column in "${@:2}"; do
        IFS='|' read -r column filter <<<"$column"
        read -r key attributes <<<"$column"
        echo "<column pos='$((position++))' width='0.1' key='$key' ${attributes:-active=\"true\"}>"
        echo "${filter:+<pattern><select $filter/></pattern>}</column>"
    done
    echo '</tablelayout></layout>'
}

# row STEP
row() {
    lmlcheck --rows answer.xml | grep "\bstep=$1\b"
}

request_with() {
    sed "s|<arg attribute=\"cache\" value=\"1\"/>|&<arg attribute=\"$1\" value=\"$2\"/>|" "$FIRST"
}

@test "every request of the real client gets a sound answer that keeps its settings" {
    for request in "$REQUESTS"/*.xml; do
        echo "$request"
        lml driver -i "$SAMPLE" <"$request" >answer.xml 2>/dev/null
        [[ $(lmlcheck answer.xml) == "ok: 60 nodes" ]]
        layouts "$request" answer.xml
    done
}

@test "moved columns keep their cells, and unknown ones have none" {
    cat >request.xml <<'END'
<lml:lgui xmlns:lml="http://eclipse.org/ptp/lml">
<tablelayout id="t" gid="org.eclipse.ptp.rm.lml.ui.ActiveJobsView">
<column cid="1" pos="7" width="0.5" active="true" key="step"/>
<column cid="2" pos="0" width="0.2" active="true" key="owner"/>
<column cid="3" pos="3" width="0.1" active="true" key="bg_size"/>
</tablelayout></lml:lgui>
END
    lml driver -i "$SAMPLE" request.xml answer.xml
    lmlcheck answer.xml
    layouts request.xml answer.xml
    [[ $(row 4101) == "owner=erin step=4101 queue=himem status=RUNNING" ]]
}

@test "our further attributes are offered as hidden columns" {
    lml driver -i "$SAMPLE" "$FIRST" answer.xml
    for key in name account qos slurmstate nodes nodelist totalgpus switches runtime dependency; do
        [[ $(xpath "count(//tablelayout/column[@key='$key' and @active='false'])") == 2 ]]
    done
    # Job 4104 is on node[17-24], which the sample puts on two leaves.
    request_for Active switches | lml driver -i "$SAMPLE" >answer.xml
    [[ $(row 4104) == "switches=2 "* ]]
}

@test "runtime is in seconds, and dependency as Slurm shows it" {
    cat >jobs.txt <<'END'
Configuration data as of 2026-03-02T12:00:00
ClusterName = c

NodeName=n1 CPUTot=2 State=MIXED
JobId=7 JobName=a UserId=bob(1) JobState=RUNNING StartTime=2026-03-02T10:59:00 NodeList=n1
JobId=8 JobName=b UserId=bob(1) JobState=PENDING Dependency=afterok:7(unfulfilled)
END
    request_for Active runtime | SOURCE_DATE_EPOCH=1772452800 lml driver -i jobs.txt >answer.xml
    [[ $(row 7) == "runtime=3660 "* && $(xpath "string(//column[@name='runtime']/@sort)") == numeric ]]
    request_for Inactive runtime dependency | lml driver -i jobs.txt >answer.xml
    [[ $(row 8) == "dependency=afterok:7(unfulfilled) "* ]]
}

@test "no cell can overwrite PTP's record of a submitted job, whatever a saved layout asks for" {
    request_for Active step state stateDetail removed stdoutRemotePath stderrRemotePath controlId \
        monitorId systemType interactive oid queueName slurmstate detailedstatus >request.xml
    lml driver -i "$SAMPLE" request.xml answer.xml
    lmlcheck answer.xml
    layouts request.xml answer.xml
    [[ $(row 4101) == "step=4101 slurmstate=RUNNING detailedstatus=RUNNING owner=erin queue=himem status=RUNNING" ]]
}

@test "finished jobs have the last rows" {
    cat >jobs.txt <<'END'
NodeName=n1 CPUTot=2 State=IDLE
JobId=1 JobName=a UserId=bob(1) JobState=FAILED
JobId=2 JobName=b UserId=bob(1) JobState=PENDING
END
    lml driver -i jobs.txt "$FIRST" answer.xml
    [[ $(lmlcheck --rows answer.xml | cut -d ' ' -f 1 | xargs) == "step=2 step=1" ]]
}

@test "a hidden column has cells only if PTP needs them, or the user sorts or filters by it" {
    request_for Active 'step active="false"' 'name active="false"' 'qos active="false" sorted="asc"' \
        'nodes active="false" | value="1"' wall >request.xml
    lml driver -i "$SAMPLE" request.xml answer.xml
    lmlcheck answer.xml
    [[ $(row 4101 | sed 's/=[^ ]*//g') == "step qos nodes wall owner queue status" ]]
    [[ $(xpath "string(//column[@key='nodes']//select/@rel)") == '=~' ]]
}

@test "a snapshot keeps the columns of release 1.0.0 in their places, with every cell" {
    lml -i "$SAMPLE" -o answer.xml
    [[ $(row 4101 | grep -oE '(^| )[a-z]+=' | tr -d = | xargs) == "step owner queue wall queuedate \
dispatchdate totalcores status name account qos slurmstate reason nodes nodelist totalgpus switches dependency" ]]
}

@test "the Perl server can split the tables by our layouts, and a user's filter on status stays" {
    status_filter() {
        local select="//tablelayout[@id='$1']/column[@key='status']/pattern/select"
        xpath "concat(count($select), ' ', $select/@rel, $select/@value)"
    }
    lml driver -i "$SAMPLE" "$FIRST" answer.xml
    [[ "$(status_filter tl_Run), $(status_filter tl_WAIT)" == "1 =RUNNING, 1 !=RUNNING" ]]
    request_for Inactive 'status | rel="=" value="COMPLETED"' | lml driver -i "$SAMPLE" >answer.xml
    [[ $(status_filter tl_WAIT) == "1 =COMPLETED" ]]
    request_for Inactive step status | lml driver -i "$SAMPLE" >answer.xml
    [[ $(status_filter tl_WAIT) == "1 !=RUNNING" ]]
}

@test "in a large cluster only faulty nodes have a frame, and each node has its own columns" {
    python3 "$ROOT/tests/support/gencluster.py" 1500 1500 | sed 's/CPUTot=32/CPUTot=36/; s/Gres=gpu.*//; s/GRES=.*/GRES=/' >cluster.txt
    lml driver -i cluster.txt "$FIRST" answer.xml
    lmlcheck answer.xml
    awk -F '[= ]+' '/^NodeName/ { name = $2 } /CPUTot/ { cores = $5 }
        /^ *State=.*Threads/ { print name, "border=" ($3 ~ /DOWN|DRAIN/), "cols=" sqrt(cores) }' cluster.txt >expected
    grep -q border=1 expected
    layouts --looks answer.xml | sed -E 's|.*/([^ ]*) .*(border=.).*(cols=[0-9]+).*|\1 \2 \3|' | diff expected -
    [[ $(xpath "count(//el0/el1[not(@border=0)])") == 0 ]]
}

@test "where leaves are usage bars, they have no frame either" {
    python3 "$ROOT/tests/support/gencluster.py" 12001 10 | lml driver -i - "$FIRST" answer.xml
    [[ $(xpath "concat(//el0/@maxlevel, ' ', count(//el0/el1/el2[not(@border=0)]))") == "2 0" ]]
}

@test "an answer is at most 5% larger than release 1.1.0's, and shows what a snapshot does" {
    python3 "$ROOT/tests/support/gencluster.py" 1000 1000 >cluster.txt
    lml driver -i cluster.txt "$FIRST" answer.xml
    (($(wc -c <answer.xml) <= 623878 * 105 / 100))
    lml -i cluster.txt -o state.xml
    diff <(lmlcheck --nodes state.xml) <(lmlcheck --nodes answer.xml)
    diff <(lmlcheck --rows state.xml | sed -E 's/ name=.*( reason=[^ ]*).*/\1/; s/ [a-z]*=\?//g') \
        <(lmlcheck --rows answer.xml)
}

@test "the level of detail is kept for our own levels, and not for the Perl server's" {
    lml driver -i "$SAMPLE" "$REQUESTS/08-maxlevel-2.xml" answer.xml
    [[ $(xpath "string(//el0/@maxlevel)") == 2 ]]
    lml driver -i "$SAMPLE" "$REQUESTS/13-second-poll-after-perl-server.xml" answer.xml
    [[ $(xpath "string(//el0/@maxlevel)") == 3 ]]
}

@test "a filter in the client's own charset comes back as the same characters" {
    sed $'s/"alice"/"j\xf6rg \x80"/' "$REQUESTS/05-filter-owner-equals.xml" >request.xml
    lml driver -i "$SAMPLE" request.xml answer.xml
    lmlcheck answer.xml
    grep -q 'value="j&#xF6;rg &#x20AC;"' answer.xml
}

@test "arrays, heterogeneous and filtered-out jobs are not declared finished" {
    cat >jobs.txt <<'END'
NodeName=n1 CPUTot=2 State=IDLE
JobId=7 ArrayJobId=7 ArrayTaskId=3 JobName=a UserId=bob(1) JobState=COMPLETED
JobId=8 ArrayJobId=7 ArrayTaskId=1 JobName=a UserId=bob(1) JobState=RUNNING NodeList=n1
JobId=10 HetJobId=10 HetJobOffset=0 JobName=h UserId=bob(1) JobState=PENDING
JobId=11 HetJobId=10 HetJobOffset=1 JobName=h UserId=bob(1) JobState=PENDING
JobId=20 ArrayJobId=20 ArrayTaskId=1 JobName=a UserId=bob(1) JobState=FAILED
JobId=30 JobName=s UserId=bob(1) JobState=SUSPENDED NodeList=n1
JobId=31 JobName=c UserId=bob(1) JobState=COMPLETING NodeList=n1
END
    lml driver -i jobs.txt "$REQUESTS/05-filter-owner-equals.xml" answer.xml
    [[ "$(status_of 7) $(status_of 10) $(status_of 20) $(status_of 30)" == "RUNNING SUBMITTED COMPLETED SUBMITTED" ]]
    [[ $(status_of 31) == RUNNING && $(lmlcheck --nodes answer.xml) != *j31* ]]
}

@test "the answer has no object that PTP cannot show, and is no snapshot" {
    lml driver -i "$SAMPLE" "$FIRST" answer.xml
    [[ $(xpath "count(//object[@type!='job' and @type!='system'][not(@id=//nodedisplay//@oid)])") == 0 ]]
    refuses "answer for PTP" -i answer.xml
}

@test "a request that cannot be parsed gets the default layout and a warning" {
    lml driver -i "$SAMPLE" "$FIRST" default.xml
    head -c 7000 "$REQUESTS/06-filter-range.xml" >cut.xml
    echo '<!DOCTYPE layout [<!ENTITY e SYSTEM "cut.xml">]><layout>&e;</layout>' >entity.xml
    for request in cut.xml entity.xml /dev/null; do
        run -0 --separate-stderr lml driver -i "$SAMPLE" "$request" answer.xml
        [[ $stderr == *"warning: using the default layout"* ]]
        cmp answer.xml default.xml
    done
}

@test "without Slurm there is no answer, one line, and a pause" {
    refuses "SLURM_CONF" driver --pause 0 "$FIRST" -
    run -124 timeout 1 "$LML_SLURM" driver "$FIRST" -
    run -124 timeout 1 "$LML_SLURM" driver --bogus
}

@test "a request over 64 MiB is refused in little memory" {
    need_no_sanitizer
    ulimit -v 524288
    refuses "limit of 64 MiB" driver --pause 0 -i "$SAMPLE" /dev/zero -
}

@test "Perl's options work with one dash or two, in the request and in the options file" {
    make_cache raw.xml
    answers_from cache "$FIRST" -rawfile raw.xml -tmpdir=/nowhere --permdir x -keeptmp -rms SLURM
    answers_from cache "$FIRST" --rawfile=raw.xml
    request_with rawfile raw.xml >request.xml
    answers_from cache request.xml
    answers_from input request.xml -nocheckrequest
    printf 'verbose=1\r\nrawfile= raw.xml\r\nrawfile=not # for Perl\n' >.LML_da_options
    answers_from cache "$FIRST" 2>said
    grep -q '1 nodes and 0 jobs from raw.xml' said
    answers_from cache "$FIRST" -quiet 2>said
    [[ ! -s said ]]
}

@test "our own options need two dashes" {
    refuses "did you mean --long" tree -long -i "$SAMPLE"
    refuses "did you mean --output" -output=state.xml -i "$SAMPLE"
}

@test "demo is --anonymize" {
    request_with demo 1 >request.xml
    lml driver -i "$SAMPLE" request.xml asked.xml
    lml driver -i "$SAMPLE" --anonymize "$FIRST" answer.xml
    cmp asked.xml answer.xml
    run -1 grep alice answer.xml
}

@test "a fresh cache answers, unless the user forces an update" {
    make_cache
    answers_from cache "$FIRST" --cache cache.xml
    answers_from cache "$FIRST" --cache cache.xml --topology-name racks
    answers_from input "$REQUESTS/10-force-update.xml" --cache cache.xml
}

@test "if Slurm cannot tell the caller's jobs, those newer than the cache are not finished" {
    printf '%s\n' 'NodeName=n1 CPUTot=2 State=IDLE' \
        'JobId=70 JobName=a UserId=bob(1) JobState=COMPLETED' >state.txt
    lml -i state.txt -o cache.xml
    chmod 644 cache.xml
    run -0 --separate-stderr lml driver --cache cache.xml "$FIRST" answer.xml
    [[ $stderr == *"warning: your jobs are shown as the cache has them: SLURM_CONF"* ]]
    lmlcheck answer.xml
    [[ "$(status_of 69),$(status_of 70),$(status_of 71),$(status_of 9999)" == ,COMPLETED,SUBMITTED,SUBMITTED ]]
    [[ $(xpath 'count(//row)') == 1 ]]

    # Slurm has forgotten its newest jobs.
    printf '%s\n' 'Configuration data as of 2026-03-02T12:00:00' 'NEXT_JOB_ID = 500000' >config.txt
    lml -i config.txt -i state.txt -o cache.xml
    lml driver -q --cache cache.xml "$FIRST" answer.xml
    [[ "$(status_of 71),$(status_of 500000)" == ,SUBMITTED ]]
}

@test "with -i, a cached poll asks no controller" {
    make_cache
    answers_from cache "$FIRST" --cache cache.xml 2>said
    [[ ! -s said && $(xpath "count(//data[@key='step'])") == 0 ]]
}

@test "a cache that is missing, stale, damaged or writable by others is passed over" {
    answers_from input "$FIRST" --cache cache.xml
    make_cache
    touch -d '10 minutes ago' cache.xml
    answers_from input "$FIRST" --cache cache.xml
    answers_from cache "$FIRST" --cache cache.xml --max-age 3600
    make_cache
    chmod 664 cache.xml
    answers_from input "$FIRST" --cache cache.xml
    make_cache
    truncate -s -20 cache.xml
    answers_from input "$FIRST" --cache cache.xml
    echo 'SwitchName=s Nodes=node1' >topology.conf
    : >cache.xml
    answers_from input "$FIRST" --cache cache.xml -t topology.conf
}

@test "another user's cache is trusted only if that is the SlurmUser" {
    [[ $EUID == 0 ]] || skip "only root can give a file away"
    make_cache
    chown daemon cache.xml
    echo 'SlurmUser=bin' >"$SLURM_CONF"
    answers_from input "$FIRST" --cache cache.xml
    echo 'Include users.conf' >"$SLURM_CONF"
    echo 'slurmuser = daemon # ours' >users.conf
    answers_from cache "$FIRST" --cache cache.xml
}

@test "Perl's cachedir is read by PTP's polls, and renewed by those with an interval" {
    answers_from input "$FIRST" -cachedir dir
    [[ ! -e dir/LML_raw.xml ]]
    answers_from input /dev/null -cache=1 -cachedir dir -cacheinterval 60
    lml diff "$SAMPLE" dir/LML_raw.xml
    make_cache dir/LML_raw.xml
    answers_from cache "$FIRST" -cachedir dir
    answers_from input /dev/null -cachedir dir -cache 0
}

@test "Perl's -cache=1 and the file of --cache are no repetition" {
    make_cache cache.xml
    answers_from cache "$FIRST" -cache=1 --cache cache.xml
    answers_from input /dev/null --cache cache.xml -cache=0
    refuses 'takes one value' driver --pause 0 -cache=1 --cache cache.xml -cache=0
    refuses 'takes one value' driver --pause 0 --cache cache.xml -cache=1 --cache other.xml
}
