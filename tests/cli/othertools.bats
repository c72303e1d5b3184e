#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The output of tools that we do not read. tests/live tries the real ones in their many formats.

load ../support/common

SINFO='PARTITION AVAIL  TIMELIMIT  NODES  STATE NODELIST
batch*       up   infinite      2   idle n[1-2]'

@test "it is known however it was saved" {
    advice='this is the output of sinfo, which says too little; save that of "scontrol -d show node"'
    for recipe in cat gzip 'iconv -t UTF-16' 'sed "s/$/\r/"' 'sed "s/^/    /"' 'sed 1d' \
        'echo "[ann@login1 ~]$ sinfo"; cat' 'tr -s " " "\t"'; do
        sh -c "$recipe" <<<"$SINFO" >saved
        refuses "^lml_slurm: saved:[12]: $advice instead\$" -i saved
    done
}

@test "squeue's rows are known for arrays, parts of jobs and names with blanks" {
    for row in '7_[1-9%2] batch x ann PD 0:00 1 (Priority)' '7_3 batch a b ann R 1-02:03:04 1 n1' \
        '7+1 batch x ann RUNNING 10:00 UNLIMITED 1 n1'; do
        refuses 'input:1: this is the output of squeue' -i - <<<"$row"
    done
}

@test "tables of yet other tools are not given a wrong name" {
    for text in 'JOBID USER STAT QUEUE FROM_HOST EXEC_HOST JOB_NAME SUBMIT_TIME' \
        'JOBID PARTITION PRIORITY SITE AGE' 'JobID JobName Partition Account AllocCPUS State' \
        'NAME STATUS ROLES AGE VERSION' 'the NODES are in a bad STATE' '1 2 3 4'; do
        refuses 'not a kind of input' -i - <<<"$text"
    done
}

@test "above a listing, such a table is only a title" {
    printf '%s\n' "$SINFO" 'NodeName=n1 CPUTot=2' | lml hops -i - | grep -w n1
}
