#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later

load ../support/common

REQUEST=$ROOT/tests/data/requests/06-filter-range.xml

new_home() {
    need perl
    export HOME=$PWD/home
    SETTINGS=$HOME/.eclipsesettings
    OPTIONS=$SETTINGS/.LML_da_options
    mkdir "$HOME"
}

# As much of PTP's driver as the hook relies on: its variables, and how it calls a check.
imitate_ptp() {
    cat >"$SETTINGS/LML_da_driver.pl" <<'END'
use strict;
my %options = (tmpdir => "./tmp_$$");
open(my $file, '<', '.LML_da_options') or die;
/(\S+)=\s*(\S+)\s*$/ and $options{$1} = $2 while <$file>;
my ($tmpdir, $removetmpdir, $permdir, $outputfile) = ($options{tmpdir}, 1, './perm', '-');
mkdir $_ for $tmpdir, $permdir;
open(my $request, '>', "$tmpdir/request.xml") or die;
print $request <STDIN>;
close $request;
exit 0 if $options{rawfile} or $options{cache} or not do "./rms/$options{rms}/da_check_info_LML.pl";
$main::check_functions->{$options{rms}}->();
END
}

poll() {
    (cd "$SETTINGS" && perl -w LML_da_driver.pl <"${1:-$REQUEST}")
}

@test "the hook installs before PTP has connected, and remove leaves nothing" {
    new_home
    run -1 lml hook status
    [[ $output == *"not installed"* ]]
    lml hook install -i "$SAMPLE"
    run -0 lml hook status
    [[ $output == *"trial poll works"* ]]
    lml hook remove
    [[ -z $(ls -A "$HOME") ]]
}

@test "remove says what is left to do in Eclipse, if there was a hook" {
    new_home
    lml hook install
    run -0 lml hook remove
    [[ ${output//$'\n'/ } == *"Stop Monitor"*"Remove Monitor"*"Add Monitor"*"Start Monitor"* ]]
    run -0 lml hook remove
    [[ $output != *Monitor* ]]
}

@test "install passes --scheme on, and refuses a wrong one" {
    new_home
    refuses '--scheme: "racks" is neither site nor switch' hook install --scheme racks
    site=$ROOT/tests/data/ptp/site-scheme.xml
    lml hook install -i "$ROOT/tests/data/ptp/racks.txt"
    imitate_ptp
    [[ $(poll "$site") == *'tagname="rack"'* ]]
    lml hook install -i "$ROOT/tests/data/ptp/racks.txt" --scheme switch
    [[ $(poll "$site") == *'map="login1,r01n01,'* ]]
}

@test "installing twice is harmless, and remove restores the user's file byte for byte" {
    new_home
    mkdir "$SETTINGS"
    for text in '' $'rms=TORQUE\r\nverbose=1\r\n' 'cache=1'; do
        printf %s "$text" | tee "$OPTIONS" >before
        lml hook install
        cp "$OPTIONS" once
        run -1 cmp -s once before
        lml hook install
        cmp "$OPTIONS" once
        lml hook remove
        cmp "$OPTIONS" before
    done
}

@test "options reach every poll with their paths absolute and quoted, and nothing stays behind" {
    new_home
    name=$'it\'s a \\ $(touch x) @file;'
    cp "$SAMPLE" "$name"
    lml hook install -i "$name" --switch-order name
    imitate_ptp
    find "$HOME" | sort >before
    poll >answer.xml
    lml driver -i "$SAMPLE" --switch-order name <"$REQUEST" | cmp - answer.xml
    find "$HOME" | sort | diff before -
}

@test "the user's tmpdir and rawfile keep working" {
    new_home
    mkdir "$SETTINGS"
    printf 'tmpdir=./elsewhere\ncache=1\nrawfile=%s\n' "$SAMPLE" >"$OPTIONS"
    lml hook install
    imitate_ptp
    poll >answer.xml
    lml driver -i "$SAMPLE" <"$REQUEST" | cmp - answer.xml
    [[ ! -e $SETTINGS/elsewhere ]]
}

@test "the hook's own cache=0 does not switch our cache off" {
    new_home
    lml -i "$SAMPLE" -o cache.xml
    chmod 644 cache.xml
    lml hook install --cache cache.xml --pause 0
    imitate_ptp
    [[ $(poll | lmlcheck -) == "ok: 60 nodes" ]]
}

@test "status says what is wrong" {
    new_home
    lml hook install --pause 0
    run -1 lml hook status
    [[ $output == *"trial poll fails"*SLURM_CONF* ]]
    echo rms=SLURM >>"$OPTIONS"
    run -1 lml hook status
    [[ $output == *override* ]]
    rm "$SETTINGS"/rms/*/*
    run -1 lml hook status
    [[ $output == *"script is missing"* ]]
}

@test "only a line that takes effect overrides the hook" {
    new_home
    for line in '# cache=1' '#rms=SLURM' cache=0 rawfile=0 nocache=1 $'cache=1\ncache=0'; do
        lml hook install -i "$SAMPLE"
        echo "$line" >>"$OPTIONS"
        run -0 lml hook status
    done
    for line in cache=1 ' -cache = 1' rawfile=raw.xml $'rms=SLURM\r'; do
        lml hook install -i "$SAMPLE"
        echo "$line" >>"$OPTIONS"
        run -1 lml hook status
        [[ $output == *override* ]]
    done
}

@test "a block that has lost its end is left for the user to mend" {
    new_home
    lml hook install
    sed -i 's/.*hook: end/demo=1/' "$OPTIONS"
    refuses "hook: end.* is missing" hook install
    refuses "hook: end.* is missing" hook remove -q
    grep -q demo=1 "$OPTIONS"
}

@test "an option that no poll could use is refused, and nothing is installed" {
    new_home
    refuses "nowhere.txt: No such file" hook install -i nowhere.txt
    refuses "standard input" hook install -i -
    refuses "none of install" hook instal
    [[ -z $(ls -A "$HOME") ]]
}
