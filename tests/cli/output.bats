#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Whatever goes wrong, the old file survives whole and no temporary file stays.

load ../support/common

old_file() {
    mkdir out
    echo old >out/state.xml
}

is_untouched() {
    [[ $(cat out/state.xml) == old && $(ls -A out) == state.xml ]]
}

# Start a writer, and stop it at a moment when its temporary file exists. Sets pid.
catch_writing() {
    [[ -e big.txt ]] || python3 "$ROOT/tests/support/gencluster.py" 10000 0 >big.txt
    for _ in {1..20}; do
        env --default-signal "$LML_SLURM" html -i big.txt -o out/state.xml &
        pid=$!
        until compgen -G 'out/.lml_slurm.*' >/dev/null || ! kill -0 "$pid" 2>/dev/null; do :; done
        kill -STOP "$pid" 2>/dev/null || true
        compgen -G 'out/.lml_slurm.*' >/dev/null && return
        kill -CONT "$pid" 2>/dev/null || true
        wait "$pid"
        echo old >out/state.xml
    done
    return 1
}

@test "bad input and a missing slurm.conf leave the old file" {
    old_file
    refuses "nowhere: No such file" -i nowhere -o out/state.xml
    refuses "SLURM_CONF.*no-slurm.conf.* -i FILE" -o out/state.xml
    is_untouched
}

@test "a write that fails half-way leaves the old file" {
    old_file
    (
        ulimit -f 8
        refuses "cannot write out/state.xml: File too large" -i "$SAMPLE" -o out/state.xml
    )
    is_untouched
}

@test "a full disk fails every command" {
    for command in "" tree hops "hops --pairs" route "preempt -j 4128" topology \
        "topology --format yaml" html "tree --json"; do
        # shellcheck disable=SC2086 # the words are meant to split
        refuses "cannot write .*: No space left on device" $command -i "$SAMPLE" -o /dev/full
        # shellcheck disable=SC2016
        run -2 sh -c '"$0" $1 -i "$2" >/dev/full' "$LML_SLURM" "$command" "$SAMPLE"
        [[ $output == "lml_slurm: cannot write standard output: No space left on device" ]]
    done
}

@test "a closed pipe ends the program, quietly or with one line" {
    echo 'SwitchName=s Nodes=n[1-20000]' >wide.conf
    # shellcheck disable=SC2016
    pipeline='"$0" hops --pairs -i wide.conf | head -1; echo "${PIPESTATUS[0]}"'
    run env --default-signal=PIPE bash -c "$pipeline" "$LML_SLURM"
    [[ $output == $'n1 n2 1\n141' ]]
    run env --ignore-signal=PIPE bash -c "$pipeline" "$LML_SLURM"
    [[ $output == *"cannot write standard output: Broken pipe"* && ${lines[2]} == 2 ]]
}

@test "a signal during -o leaves the old file, and a catchable one nothing else" {
    old_file
    for signal in TERM INT HUP KILL; do
        catch_writing
        kill "-$signal" "$pid"
        kill -CONT "$pid" 2>/dev/null || true
        ended=0
        wait "$pid" || ended=$?
        [[ $(kill -l "$ended") == "$signal" ]]
        [[ $signal != KILL ]] || rm out/.lml_slurm.*
        is_untouched
    done
}

@test "a replaced file keeps its mode and its link, and a new one obeys the umask" {
    old_file
    chmod 640 out/state.xml
    ln -s out/state.xml link
    lml -i "$SAMPLE" -o link
    [[ -L link && $(stat -c %a out/state.xml) == 640 ]]
    lml -i link -o link
    lml -i "$SAMPLE" | cmp - out/state.xml
    (umask 077 && lml -i "$SAMPLE" -o new.xml)
    [[ $(stat -c %a new.xml) == 600 ]]
    refuses "cannot write nowhere/x: No such file" -i "$SAMPLE" -o nowhere/x
}
