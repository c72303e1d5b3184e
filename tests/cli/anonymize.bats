#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# --anonymize hides names, and changes no answer.
# shellcheck disable=SC2154 # "run" sets stderr
load ../support/common
load ../support/records

# Job 9 of "user2" waits for 3 of the 4 licences "dft", of which job 1 of "user1" holds 2.
STATE=$DATA/licence-of-a-job.txt

@test "every report on an anonymous state has the figures of the original" {
    slow
    python3 "$ROOT/tests/support/check-anonymize.py" "$LML_SLURM" 16
}

@test "a waiting job keeps the count of its licences, also in a saved snapshot" {
    need jq
    lml --anonymize -i "$STATE" -o state.xml
    records licenses -i state.xml | is license1:3
    lml fit --json -j 9 -i state.xml | jq -r .fits | is later
}

@test "lists keep their counts, layers and denials" {
    printf '%s\n' 'NodeName=n1 CPUTot=1' \
        'ReservationName=r StartTime=Unknown Licenses=a@db:2,b(n[1,3]):4;a Users=-x-y,z Accounts=p:1,p' |
        records 'licenses users accounts' --anonymize -i - |
        is 'license1:2,license2(n[1,3]):4;license3|-user1,user2|account1,account2'
}

@test "an option takes a real name or its alias, and the real name wins" {
    need jq
    sed 's/UserId=user1/UserId=ann/; s/UserId=user2/UserId=user1/' "$STATE" >in.txt
    lml tree --jobs --anonymize -u ann -i in.txt | grep -w user1
    lml tree --jobs --anonymize -u user1 -i in.txt >out 2>&1
    grep 'no node matches' out
    sed -i 's/UserId=user1/UserId=bob/' in.txt
    lml tree --jobs --anonymize -u user1 -i in.txt | grep -w user1
    for licence in dft license1; do
        lml fit --json --anonymize -p low --mem=1 -L $licence:2 -i in.txt | jq -r .fits | is now
    done
    run -1 lml fit --anonymize -p low -L secret -i in.txt
    [[ $output == *'no licence called license2'* && $output != *secret* ]]
}

@test "a reason that can hold a name is replaced, however it is spelt" {
    for reason in QOS_limit_of_ann Reservation_ann_was_deleted; do
        sed "s/Reason=Resources/Reason=$reason/" "$STATE" >in.txt
        records reason --anonymize -i in.txt | is reason1
        lml -i in.txt | sed "s/$reason/${reason//_/ }/" >live.xml
        lml diff --anonymize in.txt live.xml
    done
}

@test "diff shows the same changes, and no name" {
    sed 's/Total=4/Total=5/; s/UserId=user2/UserId=ann/' "$STATE" >new.txt
    run -1 lml diff "$STATE" new.txt
    expected=$(sed 's/dft/license1/; s/\bann\b/user3/' <<<"$output" | xargs)
    run -1 lml diff --anonymize "$STATE" new.txt
    [[ $(xargs <<<"$output") == "$expected" && $output == *license1* ]]
}

@test "the warning about a record that makes no sense has no name" {
    { cat "$STATE" && echo 'ReservationName=secret StartTime=Unknown Nodes=n[1-'; } >in.txt
    for case in 0: '2:fit -j 9'; do
        # shellcheck disable=SC2086 # the command's words
        run "-${case%%:*}" lml ${case#*:} --anonymize -i in.txt
        [[ $output == *'reservations'*'can be read'* && $output != *secret* ]]
    done
}
