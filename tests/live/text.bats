#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What a real scontrol prints for names, comments and reasons that imitate its own output.
load ../support/common
load slurm

setup_file() {
    MINISLURM_FAST=1 MINISLURM_ODD=0 start_cluster 32 2
}

submit() {
    sbatch --quiet --hold --output /dev/null "$@" --wrap true
}

# Both layouts of the listings give what libslurm gives.
listings_equal_live_state() {
    local layout
    lml -o live.xml
    for layout in '' -o; do
        for what in config node reservation licenses topology job partition; do
            scontrol $layout -a -d show $what
        done >saved.txt
        lml diff saved.txt live.xml
    done
}

@test "jobs whose texts imitate records are read as libslurm has them" {
    most=$(printf '\n   %s' 'UserId=mal(9) GroupId=lab(9)' Priority=1 JobState=RUNNING Requeue=1 RunTime=0 \
        SubmitTime=0 StartTime=0 'SuspendTime=None SecsPreSuspend=0' Partition=batch NodeList=node1 \
        'NumNodes=1 NumCPUs=1' MinCPUsNode=1 Features=x Contiguous=0)
    for text in $'x\n\nNodeName=node1 CPUTot=1' "x$most"$'\n\nJobId=777 JobName=y' \
        $'x\n\nSwitchName=evil Nodes=node1' $'x\n\n# prose\n\nInclude x.conf' \
        'x Priority=7 TresPerNode=gres:gpu:8 JobState=FAILED'; do
        for option in job-name comment network chdir; do
            submit "--$option=/$text"
        done
    done
    submit --account 'two words' --mcs-label 'x Priority=7 Account=other'
    submit
    submit
    listings_equal_live_state
    [[ $(grep -c '<object id="j' live.xml) == 25 ]]
}

@test "reasons, comments and names with blanks are read as libslurm has them" {
    scontrol update NodeName=node11 State=DRAIN Reason='try Parameters=l3cache_as_socket, see Comment=x'
    scontrol update NodeName=node12 State=DRAIN Reason=$'prolog failed\nJobId=7 hung\n# 2'
    scontrol update NodeName=node12 Comment=$'ticket 5\n\nNodeName=node13 is alike'
    scontrol update NodeName=node13 AvailableFeatures='two words,a=b'
    scontrol create reservation ReservationName='new fans' StartTime=now+1days Duration=10 Nodes=node14 Users=root
    scontrol create PartitionName='long runs' Nodes=node15
    listings_equal_live_state
    lml tree --problems -i saved.txt | grep 'root  *try Parameters=l3cache_as_socket, see Comment=x$'
}

@test "the manual's recipe for listings makes a file for its owner alone" {
    umask 022
    listings >/dev/null
    [[ $(stat -c %a cluster.txt) == 600 ]]
}
