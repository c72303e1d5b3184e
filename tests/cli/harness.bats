#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The tests' own machinery lets no failure pass.

load ../support/common

# stand_in FILE COMMANDS
stand_in() {
    printf '#!/bin/sh\n%s\n' "$2" | install /dev/stdin "$1"
}

@test "a crash or an error within a substitution fails the test, and an answer does not" {
    export LML_SLURM=./program
    for code in 139 2; do
        stand_in program "exit $code"
        cmp <(lml tree) <(lml tree)
        run -1 teardown
        [[ $output == "exit $code from: ./program tree"* ]]
    done
    run -2 lml tree
    stand_in program 'exit 1'
    lml tree | cat
    run -0 teardown
}

@test "a sanitizer's report fails the test, whoever has started the program" {
    [[ ${SANITIZE:-} == 1 ]] || skip "only on a sanitizer build"
    for fault in 'return !malloc(9)' 'return 0x7fffffff + argc'; do
        printf '#include <stdlib.h>\nint main(int argc, char **argv) { %s; }\n' "$fault" |
            cc -fsanitize=address,undefined -fno-sanitize-recover=all -x c -o program -
        ./program | cat
        run -1 teardown
        [[ $output == *Sanitizer* ]]
    done
}

@test "jq -e fails on an empty input" {
    jq -e .a <<<'{"a": true}'
    run -1 jq -e .a <<<'{"a": false}'
    run ! jq -e .a </dev/null
}

@test "run-tests counts the tests, and fails for a file that fails, dies or has no test" {
    stand_in good 'echo "ok 1 first"; echo "ok 2 second # skip no tool"'
    run -0 "$ROOT/tests/support/run-tests" good
    [[ $output == *'second # skip no tool'* && ${lines[-1]} == '1 passed, 0 failed, 1 skipped' ]]
    for commands in 'echo "not ok 1 third"' 'kill -KILL $$' true; do
        stand_in bad "$commands"
        run -1 "$ROOT/tests/support/run-tests" good bad
        [[ $output == *'FAIL bad: '* && ${lines[-1]} == '1 passed, 1 failed, 1 skipped' ]]
    done
}
