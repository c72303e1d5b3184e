#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# What "make install" and the packages deliver, used away from the checkout.

load ../support/common

setup_file() {
    export INSTALLED=$BATS_FILE_TMPDIR/prefix
    export PKG_CONFIG_PATH=$INSTALLED/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
    # A make that takes what is built as it is, since the flags of that build are not known here.
    export MAKE=$BATS_FILE_TMPDIR/make
    cat >"$MAKE" <<'END'
#!/bin/sh
MAKEFLAGS= exec make -s -C "$ROOT" -o all -o "${BUILD:-build}/flags" PROGRAM="$LML_SLURM" "$@"
END
    chmod +x "$MAKE"
    "$MAKE" install PREFIX="$INSTALLED" DESTDIR=
}

# build_placement FLAG...
build_placement() {
    [[ ${SANITIZE:-} != 1 ]] || set -- -fsanitize=address,undefined "$@"
    cc -Wall -Wextra -Werror -o placement "$INSTALLED/share/lml_slurm/samples/placement.c" "$@"
}

# In the sample, 12 GPU nodes and 8 large ones come before node1, and a leaf has ten nodes.
# check_placement COMMAND...
check_placement() {
    "$@" 4105 "$SAMPLE" >placed
    diff - placed <<'END'
node8 index=27 path=spine/leaf3 code=0.0 hops=0
node13 index=32 path=spine/leaf4 code=1.0 hops=3
node27 index=46 path=spine/leaf5 code=2.0 hops=3
node33 index=52 path=spine/leaf6 code=3.0 hops=3
node38 index=57 path=spine/leaf6 code=3.1 hops=3
END
    run -2 "$@"
    [[ $output == 'placement: SLURM_CONF names '* ]]
}

# check_main_job PREFIX
check_main_job() {
    "$1/bin/lml_slurm" -i "$1/share/lml_slurm/samples/cluster.txt" -o state.xml
    lmlcheck state.xml
    "$1/bin/lml_slurm" html -i state.xml -o page.html
    grep -q gpu-a100-07 page.html
}

@test "install puts all under DESTDIR and PREFIX, and uninstall takes just that away" {
    stage="$PWD/a stage"
    (umask 077 && "$MAKE" install DESTDIR="$stage" PREFIX=/opt/lml)
    for file in bin/lml_slurm include/lml_slurm.h lib/liblml_slurm.{a,so,so.1} \
        lib/pkgconfig/lml_slurm.pc share/man/man1/lml_slurm.1 \
        share/bash-completion/completions/lml_slurm \
        share/lml_slurm/samples/lml_slurm.{service,timer,cron}; do
        [[ -s $stage/opt/lml/$file ]]
    done
    diff -r "$ROOT/xsl" "$stage/opt/lml/share/lml_slurm/xsl"
    [[ -z $(find "$stage" ! -type d ! -path "$stage/opt/lml/*") ]]
    [[ -z $(find "$stage" ! -perm -o+r) ]]
    grep -qx libdir=/opt/lml/lib "$stage/opt/lml/lib/pkgconfig/lml_slurm.pc"

    touch "$stage/opt/lml/bin/other"
    "$MAKE" uninstall DESTDIR="$stage" PREFIX=/opt/lml
    [[ $(find "$stage" ! -type d -o -name '*lml_slurm*') == "$stage/opt/lml/bin/other" ]]
}

@test "the installed program does its main job" {
    check_main_job "$INSTALLED"
}

@test "both libraries show the header's functions and nothing else" {
    need_no_sanitizer
    grep -E '^[a-z]' "$ROOT/include/lml_slurm.h" | grep -oE 'lml_slurm_[a-z_]+\(' | tr -d '(' |
        sort >declared
    grep -qx lml_slurm_hops declared
    nm -D --defined-only "$INSTALLED/lib/liblml_slurm.so" | awk '{ print $3 }' | sort |
        diff declared -
    nm -g --defined-only "$INSTALLED/lib/liblml_slurm.a" | awk 'NF == 3 { print $3 }' | sort |
        diff declared -
}

@test "the sample program builds through pkg-config with the shared library" {
    read -ra flags < <(pkg-config --cflags --libs lml_slurm)
    build_placement "${flags[@]}" -Wl,-rpath,"$INSTALLED/lib"
    readelf -d placement | grep -qF '[liblml_slurm.so.1]'
    check_placement ./placement
}

@test "the sample program builds through pkg-config with the static library" {
    read -ra flags < <(pkg-config --cflags --libs --static lml_slurm)
    build_placement "${flags[@]/#-llml_slurm/-l:liblml_slurm.a}"
    [[ $(readelf -d placement) != *liblml_slurm.so* ]]
    check_placement ./placement
}

# python_placement LIBDIR ARG...
python_placement() {
    LD_LIBRARY_PATH=$1 python3 "$INSTALLED/share/lml_slurm/samples/placement.py" "${@:2}"
}

@test "the sample in Python gives the same" {
    need_no_sanitizer
    check_placement python_placement "$INSTALLED/lib"
    run -2 python_placement "$INSTALLED/lib" 99 "$SAMPLE"
    [[ $output == 'placement: unknown job "99"'* ]]
}

# stand_in FILE COMMAND: a script in place of lml_slurm.
stand_in() {
    printf '#!/bin/sh\n%s\n' "$2" | install -D /dev/stdin "$1"
}

@test "the library looks for the program where it was installed, beside itself, and on PATH" {
    need_no_sanitizer
    "$MAKE" install DESTDIR="$PWD/stage" PREFIX="$PWD/a prefix" LIBDIR="$PWD/a prefix/lib/arch"
    mv "stage$PWD/a prefix" moved
    stand_in 'a prefix/bin/lml_slurm' 'echo lml_slurm: installed >&2; exit 2'
    stand_in moved/bin/lml_slurm 'echo lml_slurm: moved >&2; exit 2'
    stand_in path/lml_slurm 'echo lml_slurm: path >&2; exit 2'
    python=$(python3 -c 'import sys; print(sys.executable)')
    for expected in installed moved path; do
        run -2 env PATH="$PWD/path" LD_LIBRARY_PATH=moved/lib/arch "$python" "$ROOT/samples/placement.py"
        [[ $output == "placement: $expected" ]]
        rm "$(grep -rlF "echo lml_slurm: $expected" .)"
    done
    run -2 env PATH="$PWD/path" LD_LIBRARY_PATH=moved/lib/arch "$python" "$ROOT/samples/placement.py"
    [[ $output == "placement: the library needs the program $PWD/a prefix/bin/lml_slurm: "* ]]
}

@test "the library reads what a later release of the program writes, and reports its crash" {
    need_no_sanitizer
    "$MAKE" install DESTDIR= PREFIX="$PWD"
    lml -i "$SAMPLE" | sed -E 's|(<data key="format" value=")[0-9]+|<data key="new" value="1"/>\199|' >later.xml
    refuses 'format version 99' -i later.xml
    stand_in bin/lml_slurm "case \$3 in --hosts-of-job=*) exec '$LML_SLURM' -i '$SAMPLE' \$3 ;; esac; cat later.xml"
    [[ $(python_placement lib 4105) == "$(python_placement lib 4105 "$SAMPLE")" ]]
    stand_in bin/lml_slurm 'head -c 5000 later.xml; kill -KILL $$'
    run -2 python_placement lib 4105
    [[ $output == "placement: $PWD/bin/lml_slurm: Killed" ]]
}

@test "the .deb holds a working program and depends on what a poll needs" {
    need dpkg-shlibdeps
    need_no_sanitizer
    [[ -z ${SLURM_PREFIX:-} ]] || skip "this Slurm is in no package"
    env -C "$ROOT" samples/packaging/deb 9.8.7 "$PWD"
    depends=$(dpkg-deb -f lml-slurm_9.8.7_*.deb Depends)
    for package in libslurm slurm-wlm-basic-plugins slurm-client; do
        [[ $depends == *" $package"* ]]
    done
    dpkg-deb -x lml-slurm_9.8.7_*.deb root
    check_main_job root/usr
    check_placement python_placement "$(dirname root/usr/lib/*/liblml_slurm.so.1)"
}

@test "the tarball has every source, and a spec of its own version" {
    "$MAKE" dist BUILD="$PWD"
    tar -xf lml_slurm-*.tar.gz
    cd lml_slurm-*/
    for part in Makefile README.md LICENSE src include xsl; do
        diff -r "$ROOT/$part" "$part"
    done
    [[ -x samples/packaging/setup && -s tests/cli/install.bats ]]
    grep -qxE "Version: +${PWD##*-}" samples/packaging/lml_slurm.spec
}

@test "the timer's service and the cron line write a snapshot where the help looks for it" {
    cache=$(lml hook --help | sed -n 's/^Example: .* --cache //p')
    mkdir -p service/run/lml_slurm # as RuntimeDirectory= does
    for kind in service cron; do
        command=$(sed -n 's/^ExecStart=//p; s/^[* ]* root //p' "$ROOT/samples/lml_slurm.$kind")
        [[ $command == *" -o $cache" ]]
        PATH=$INSTALLED/bin:$PATH sh -c "${command// \/run/ $kind/run} -i \"\$SAMPLE\""
        lmlcheck "$kind$cache"
    done
}
