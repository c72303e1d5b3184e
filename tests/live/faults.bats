#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# A controller that is out of reach, changes under our hands, or keeps things from us.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load slurm

setup_file() {
    MINISLURM_FAST=1 MINISLURM_ODD=0 MINISLURM_CONF=MaxNodeCount=64 start_cluster 48 24
}

# Each test leaves the controller running, however it ends.
clean_up() {
    kill -CONT "$(cat "$CLUSTER/slurmctld.pid")" || minislurm resume
}

# Go on with a slurm.conf of this test's own, edited by a sed script.
client_conf() {
    sed "$1" "$CLUSTER/slurm.conf" >slurm.conf
    export SLURM_CONF=$PWD/slurm.conf
}

# Where no answer will come, spare us the ten seconds for which libslurm retries.
impatient_client() {
    client_conf "\$a MessageTimeout=2"
}

# keeps_old PATTERN ARG...: a refusal that leaves the file of -o as it was, and no other.
keeps_old() {
    mkdir -p out
    echo old >out/state.xml
    refuses "$@" -o out/state.xml
    [[ $(ls -A out) == state.xml && $(<out/state.xml) == old ]]
}

has_child() {
    grep -qs "^PPid:.$1\$" /proc/[0-9]*/status
}

# No process has $1 in its command line; a zombie has none.
all_gone() {
    ! grep -qsaFf <(echo "$1") /proc/[0-9]*/cmdline
}

# These two come first, as no job can start once the controller has been restarted.

@test "nodes that come and go between two RPCs" {
    inject_faults
    FAULT_RUN='scontrol create NodeName=extra1 NodeAddr=127.0.0.1 CPUs=4 State=FUTURE &&
        scontrol update NodeName=extra1 State=DOWN Reason=new' lml -o grown.xml
    lmlcheck grown.xml
    places grown.xml | grep extra1
    holdings_agree grown.xml

    FAULT_RUN='scontrol delete NodeName=extra1' lml -o shrunk.xml
    run -0 lmlcheck shrunk.xml
    [[ $output == "ok: 48 nodes" ]]
    holdings_agree shrunk.xml
}

@test "a running job's node that vanishes between two RPCs" {
    salloc -I20 -Q --no-shell -J orphan -D / -w 'node[2-3]' -N 2 -n 2
    job=$(squeue -h -n orphan -o %A)
    inject_faults
    FAULT_RUN="scontrol update NodeName='node[2-3]' State=DOWN Reason=gone &&
        scontrol update NodeName=node2 State=FUTURE" lml -o state.xml
    lmlcheck state.xml
    run -0 lmlcheck --nodes state.xml
    [[ $output != *"/node2 "* && $output == *"/node3  cores 0-0=j$job "* ]]
}

@test "a SLURM_CONF that names no file, or a folder" {
    SLURM_CONF=$PWD/missing keeps_old 'SLURM_CONF names ".*/missing": No such file.*-i FILE'
    SLURM_CONF=$PWD keeps_old 'SLURM_CONF names .*: Is a directory'
}

@test "a slurm.conf that libslurm rejects" {
    client_conf '1i Nonsense=1'
    keeps_old 'libslurm rejects slurm\.conf: .*Nonsense'
    : >slurm.conf
    keeps_old 'libslurm rejects slurm\.conf'
}

@test "Slurm's plugins are not installed" {
    advice="cannot load Slurm's plugins; install them .*slurm-wlm-basic-plugins"
    client_conf "\$a PluginDir=$PWD/plugins"
    keeps_old "$advice.*/plugins: No such file"
    mkdir plugins
    keeps_old "$advice.*auth/munge"
}

@test "munge is down" {
    client_conf "s,^AuthInfo=.*,AuthInfo=socket=$PWD/dead.sock,"
    keeps_old 'is munged running'
}

@test "under auth/slurm, it is sackd that is down" {
    need_slurm_since 23.11
    unshare --mount true || skip "needs a mount namespace, to hide any real sackd"
    client_conf '/^AuthInfo=/d; s,^AuthType=.*,AuthType=auth/slurm,; s,^CredType=.*,CredType=cred/slurm,'
    # shellcheck disable=SC2016 # for the inner shell
    run -2 unshare --mount sh -c 'mount -t tmpfs none /run && exec env -u SLURM_SACK_SOCKET "$LML_SLURM"'
    [[ $output == *'; is sackd running?' ]]
}

@test "SLURM_CLUSTERS never passes the local cluster off as another" {
    SLURM_CLUSTERS=other keeps_old 'SLURM_CLUSTERS is "other", but slurm.conf is that of "mini"'
    SLURM_CLUSTERS=mini2,min keeps_old 'SLURM_CLUSTERS is "mini2,min"'
    for clusters in '' mini MINI '"mini"'; do
        SLURM_CLUSTERS=$clusters run -0 lml -o state.xml
        [[ $output != *SLURM_CLUSTERS* ]]
    done
    for clusters in all other,mini; do
        SLURM_CLUSTERS=$clusters run -0 lml -o state.xml
        [[ $output == *"warning: SLURM_CLUSTERS is \"$clusters\", but only \"mini\" is shown"* ]]
    done
    SLURM_CLUSTERS=other SLURM_CLUSTER_NAME=mini run -0 lml hops
    [[ $output == *'only "mini" is shown'* ]]
    SLURM_CLUSTERS=other run -0 lml tree -i state.xml
    [[ $output != *SLURM_CLUSTERS* ]]
}

@test "a controller that speaks another protocol" {
    for reply in '' ffffffff 0000000401000000; do
        read -r port < <(python3 -c '
import socket, sys
with socket.create_server(("127.0.0.1", 0)) as server:
    server.settimeout(60)
    print(server.getsockname()[1], flush=True)
    with server.accept()[0] as client, client.makefile("rb") as request:
        request.read(int.from_bytes(request.read(4), "big"))
        client.sendall(bytes.fromhex(sys.argv[1]))' "$reply" 3>&-)
        client_conf "s/^SlurmctldPort=.*/SlurmctldPort=$port/"
        keeps_old 'with libslurm [0-9.]+: .*rebuild lml_slurm'
    done
}

@test "the controller is stopped" {
    minislurm halt
    impatient_client
    keeps_old 'is slurmctld running'
    refuses 'is slurmctld running' driver --pause 0 <<<'<layout/>'
}

@test "the controller hangs" {
    kill -STOP "$(<"$CLUSTER/slurmctld.pid")"
    keeps_old 'did not answer within the timeout of 0.5 s' --timeout 0.5
    impatient_client
    keeps_old 'timed out.*slurmctld'
}

@test "killing a poll that waits leaves no process and no file" {
    kill -STOP "$(<"$CLUSTER/slurmctld.pid")"
    mkdir out
    "$LML_SLURM" --timeout 600 -o "$PWD/out/state.xml" 3>&- &
    poll=$!
    await has_child "$poll"
    kill "$poll"
    wait "$poll" || status=$?
    [[ $status == 143 && -z $(ls -A out) ]]
    await all_gone "$PWD/out/state.xml"
}

@test "the controller stops between two RPCs" {
    inject_faults
    FAULT_RUN="$ROOT/tests/support/minislurm halt $CLUSTER" keeps_old 'cannot get the nodes'
}

@test "the controller restarts between two RPCs" {
    inject_faults
    tool=$ROOT/tests/support/minislurm
    FAULT_RUN="$tool halt $CLUSTER && $tool resume $CLUSTER" lml -o state.xml
    lmlcheck state.xml
    holdings_agree state.xml
}

@test "without the topology there is a picture, but no answer that depends on the switches" {
    ! slurm_since 23.11 || skip "from 23.11 the topology comes from scontrol"
    lml -o whole.xml
    inject_faults
    export FAULT_TOPOLOGY=1
    run --separate-stderr -0 lml tree
    [[ $stderr == *'no switches are shown'* ]]
    for command in hops route 'fit -N 2' 'preempt -N 2' 'diff whole.xml'; do
        # shellcheck disable=SC2086 # the words are meant to split
        refuses 'needs the topology, which -t FILE can give: .*Connection reset' $command
    done
    lml hops -t whole.xml --hostfile | grep -x node1
}
