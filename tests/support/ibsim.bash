# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# A simulated InfiniBand fabric for one test. Call ibsim_stop in clean_up.

# ibsim_start FILE [COMMAND...]: simulate the fabric, after these commands to its console.
ibsim_start() {
    local file=$1 deadline=$((SECONDS + 180)) dir
    shift
    need_ib
    need ibsim
    need ibnetdiscover
    IBSIM_LIBRARY=$(find /usr/lib* -maxdepth 3 -name libumad2sim.so -print -quit)
    [[ $IBSIM_LIBRARY ]] || need libumad2sim.so
    ibsim_stop
    dir=$(mktemp -d "$BATS_TEST_TMPDIR/ibsim.XXXXXX")
    unset IBSIM_SERVER_NAME IBSIM_SERVER_PORT SIM_HOST # or its clients would use the network
    export IBSIM_SOCKNAME=lml-$BASHPID-${dir##*.}

    # Opened for writing too, the console never reaches its end.
    mkfifo "$dir/console"
    stdbuf -oL ibsim -s "$file" <>"$dir/console" >"$dir/log" 2>&1 3>&- &
    IBSIM_PID=$!
    printf '%s\n' "$@" Verbose >"$dir/console"
    until grep -q 'verbose level is' "$dir/log"; do
        if ((SECONDS > deadline)) || ! kill -0 "$IBSIM_PID"; then
            cat "$dir/log"
            return 1
        fi
        sleep 0.05
    done
}

ibsim_stop() {
    [[ ${IBSIM_PID:-} ]] || return 0
    kill "$IBSIM_PID" || true
    wait "$IBSIM_PID" || true
    IBSIM_PID=
}

# on_fabric PROGRAM [ARG...]: run it with a simulated adapter, at the device $SIM_HOST or else the
# file's first. The simulator's library reads past a buffer in memcpy, which ASan must overlook.
on_fabric() {
    ASAN_OPTIONS=$ASAN_OPTIONS:replace_intrin=0 \
        watched 2 timeout 120 env LD_PRELOAD="$IBSIM_LIBRARY" "$@"
}

# Until the next ibsim_start, --fabric=DEVICE scans from that device; see ibsim-adapters.c.
ibsim_many_adapters() {
    cc -shared -fPIC -D_GNU_SOURCE -o "$BATS_TEST_TMPDIR/adapters.so" \
        "$ROOT/tests/support/ibsim-adapters.c" -ldl
    IBSIM_LIBRARY+=:$BATS_TEST_TMPDIR/adapters.so
}
