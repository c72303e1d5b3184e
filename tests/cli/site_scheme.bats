#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# A site's own scheme for PTP's node display.
# shellcheck disable=SC2154 # bats' "run" sets stderr

load ../support/common
load ../support/records

RACKS=$ROOT/tests/data/ptp/racks.txt
SITE=$ROOT/tests/data/ptp/site-scheme.xml
PERL=$ROOT/tests/data/requests/13-second-poll-after-perl-server.xml

xpath() {
    xmllint --xpath "$1" answer.xml
}

# cluster HOST...: idle nodes of two cores, in cluster.txt.
cluster() {
    printf 'NodeName=%s CPUTot=2 State=IDLE\n' "$@" >cluster.txt
}

# request HINT [LAYOUT]
request() {
    echo "<layout><nodedisplaylayout id='nodedisplay' gid='nd_1'>" \
        "<schemehint>$1</schemehint>${2:-}</nodedisplaylayout></layout>" >request.xml
}

# poll INPUT REQUEST [OPTION...]
poll() {
    lml driver -i "$1" "$2" answer.xml "${@:3}"
    lmlcheck answer.xml
}

# poll_again INPUT [OPTION...]
poll_again() {
    python3 "$ROOT/tests/support/layouts.py" --next answer.xml >next.xml
    poll "$1" next.xml "${@:2}"
}

# Print PATH/NAME and the cells of each place.
places() {
    lmlcheck --nodes answer.xml | sed 's/^[0-9]*  //; s/  cores / /'
}

# poll_shows PLACE...: the answer to request.xml has these places, and so has the next.
poll_shows() {
    poll cluster.txt request.xml
    places | is "$@"
    poll_again cluster.txt
    places | is "$@"
}

shows_switches() {
    [[ $(xpath 'string(//nodedisplaylayout/@id)') == lml_slurm && $(places) != *vacant* ]]
}

@test "a site's racks are drawn, with vacant places marked and the other nodes last" {
    poll "$RACKS" "$SITE"
    places | is r01/n0{1,2,3}' 0-3=empty' 'r01/n04 0-3=vacant' \
        r02/n0{1,2,3}' 0-3=empty' 'r02/n04 0-3=vacant' r03/n0{1,2,3,4}' 0-3=vacant' \
        '(other nodes)/login1 0-3=empty' '(other nodes)/r04n01 0-3=j1 4-7=empty'
    [[ $(xpath "string(//object[@id='vacant']/@color)") == '#D2CCC2' ]]
    [[ $(xpath 'concat(//nodedisplay/@id, //el0/@cols, //el0/@maxlevel)') == nd_133 ]]
    [[ $(xpath '//el0/el1[2]') == '<el1 min="1" max="3" cols="1" showtitle="true" background="#dde"/>' ]]
}

@test "the answer is the same when its scheme comes back" {
    poll "$RACKS" "$SITE"
    cp answer.xml first.xml
    poll_again "$RACKS"
    cmp first.xml answer.xml
}

@test "new nodes fill their places or join the last box, which goes when it is empty" {
    cluster r01n01 login1
    poll cluster.txt "$SITE"
    cluster r01n01 r03n02 login1 login2
    poll_again cluster.txt
    places | grep -v vacant | is {r01/n01,r03/n02,'(other nodes)'/login{1,2}}' 0-1=empty'
    [[ $(xpath 'count(//el0/el1)') == 2 ]]
    cluster r01n01
    poll_again cluster.txt
    [[ $(places) != *other* && $(xpath 'count(//el0/el1)') == 1 ]]
}

@test "each node has its real cores and GPUs, numbered as the site numbers them" {
    cat >cluster.txt <<'END'
NodeName=n1 CPUTot=2 State=IDLE
NodeName=n2 CPUTot=6 Gres=gpu:2 State=MIXED
NodeName=n3 CPUTot=2 State=DOWN
JobId=5 JobName=a UserId=bob(1) JobState=RUNNING NodeList=n2 NumCPUs=2
  Nodes=n2 CPU_IDs=1-2 Mem=1 GRES=gpu:1(IDX:1)
END
    request '<el1 min="1" max="4" mask="n%1d"><el2 min="1" max="4"/></el1>'
    poll_shows 'n1 0-1=empty' 'n2 0-0=empty 1-2=j5 3-5=empty  gpus 0-0=empty 1-1=j5' \
        'n3 0-1=n-n3' 'n4 0-3=vacant'
    [[ $(xpath 'concat(//scheme/el1[2]/el2/@min, //data/el1[2]/el2/@min)') == 12 ]]
}

@test "masks, maps, lists, steps and gaps name the hosts, at any depth and by any tagname" {
    cluster jj01c1 jj03c9 jj03c10 jfx7- login
    request '
        <el1 tagname="part" list="5,2" map="jj">
          <el2 tagname="rack" min="1" max="3" step="2" mask="%02d">
            <el3 tagname="blade" min="1" mask="c%d"><el4 min="0"/></el3>
            <el3 tagname="blade" min="9" max="10" mask="c%01d"><el4 min="0"/></el3>
          </el2>
        </el1>
        <el1 min="0" map="jf"><el2 min="0" map="x"><el3 min="7"><el4 min="0"/></el3></el2></el1>
        <el1 min="9" map="login"><el2 min="0" max="7"/></el1>'
    poll_shows 'jj/01/c1 0-1=empty' jj/01/c{9,10}' 0-0=vacant' \
        'jj/03/c1 0-0=vacant' jj/03/c{9,10}' 0-1=empty' /0{1,3}/c{1,9,10}' 0-0=vacant' \
        'jf/x/7- 0-1=empty' 'login 0-1=empty'
    # PTP cannot zoom by "c%d", nor to 10 by "c%01d".
    [[ $(xpath "count(//el3[@map='c1' or @map='c10'])") == $(xpath "count(//scheme//el3[@tagname='blade'][not(@min=9)])") ]]
}

@test "a scheme may end with its hosts" {
    cluster a1 b2
    request '<el1 min="0" max="1" map="a,b"><el2 min="1" max="2" mask="%1d"/></el1>'
    poll_shows 'a/1 0-1=empty' 'a/2 0-0=vacant' 'b/1 0-0=vacant' 'b/2 0-1=empty'
}

@test "a host or an index that is there twice loses no node" {
    cluster a b c
    request '<el1 min="1" max="3" map="a,a,b"><el2 min="0"/></el1><el1 min="3" map="c"><el2 min="0"/></el1>'
    poll_shows 'a 0-1=empty' 'a 0-0=vacant' 'b 0-1=empty' '(other nodes)/c 0-1=empty'
}

@test "our rule of 100 children binds the last box, and not the site" {
    cluster node{001..206} spare{1..150}
    request '<el1 min="1" max="206" mask="node%03d"><el2 min="0" max="25"/></el1>'
    poll_shows node{001..206}' 0-1=empty' '(other nodes)/spare1..spare100/spare'{1..100}' 0-1=empty' \
        '(other nodes)/spare101..spare150/spare'{101..150}' 0-1=empty'
    [[ $(xpath 'count(//scheme/el1)') == 2 ]]
}

@test "a site's layout is repeated, less what would break PTP" {
    cluster n1
    request '<el1 min="1" mask="n%1d"><el2 min="0"/></el1>' '
        <el0 cols="0" vgap="5" background="red" onclick="x">
          <el1 list="1, 2" fontfamily="A &amp; B" border="-1"><el2 min="0" border="2"/><el3 min="0"/>
            <img align="WEST"/><img src="file:/a.png" width="7" align="EAST"/></el1>
        </el0>'
    poll cluster.txt request.xml
    xpath '//el0' | is '<el0 vgap="5" cols="1" maxlevel="2">' '<el1 list="1, 2" fontfamily="A &amp; B">' \
        '<img src="file:/a.png" align="EAST"/>' '<el2 min="0" border="2"/>' '</el1>' '</el0>'
}

@test "without a layout, each level gets titles to zoom by" {
    request "$(xmllint --xpath '//schemehint/*' "$SITE")"
    poll "$RACKS" request.xml
    [[ $(python3 "$ROOT/tests/support/layouts.py" --looks answer.xml | grep -c showtitle=true) == 14 ]]
    [[ $(xpath "count(//el0/el1[@showtitle='true'])") == 2 ]]
}

@test "the level of detail that a user has chosen in the last box stays" {
    poll "$RACKS" "$SITE"
    sed -i '/<el1 min="4" cols/s/maxlevel="3"/maxlevel="2"/' answer.xml
    poll_again "$RACKS"
    [[ $(xpath 'string(//el0/el1[1]/@maxlevel)') == 2 ]]
}

@test "the Perl's hint, our own and one that names no host are rebuilt" {
    cluster n00000{0,1,2,3,4}
    poll cluster.txt "$PERL"
    shows_switches
    poll_again cluster.txt
    shows_switches
    # As release 1.0.0 wrote it.
    sed -i 's/id="lml_slurm"/id="nodedisplay"/' answer.xml
    poll_again cluster.txt
    shows_switches
    poll cluster.txt "$SITE"
    shows_switches
}

@test "a site may use the ids that release 1.0.0 used" {
    cluster n1 n2
    request '<el1 tagname="node" min="1" mask="n%d"><el2 min="0"/></el1>'
    sed -i 's/nd_1/org.eclipse.ptp.rm.lml.ui.SystemMonitorView/' request.xml
    poll_shows 'n1 0-1=empty' '(other nodes)/n2 0-1=empty'
}

@test "--scheme insists" {
    poll "$RACKS" "$SITE" --scheme switch
    shows_switches
    poll_again "$RACKS" --scheme site
    shows_switches
    cluster n000001
    poll cluster.txt "$PERL" --scheme site
    places | is 'n000000 0-3=vacant' 'n000001 0-1=empty' n00000{2,3}' 0-3=vacant'
    poll cluster.txt "$SITE" --scheme site
    [[ $(places | grep -c vacant) == 12 ]]
    refuses '--scheme: "x" is neither site nor switch' driver --pause 0 --scheme x
}

@test "a scheme that is over a limit gets the switches and a warning" {
    cluster n1
    for hint in '<el1 min="1" max="999999999" mask="n%1d"><el2 min="0"/></el1>' \
        '<el1 min="1" max="999"><el2 min="1" max="999"><el3 min="1"/></el2></el1>' \
        "<el1 min='1' map='$(printf 'x%.0s' {1..300})'/>" '<el1 min="1999999999"/>'; do
        request "$hint"
        run -0 --separate-stderr lml driver -i cluster.txt request.xml answer.xml
        [[ $stderr == *"warning: the site's scheme is not used: "*" over the limit of "* ]]
        shows_switches
    done
}
