#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# Blocks: their sizes and order from each source, and the distances that follow.
load ../support/common
load ../support/records

# Five blocks whose order is not that of their names. Slurm groups them as (d c) (b a) e.
blocks() {
    printf 'BlockName=%s Nodes=%s\n' d 'n[1-2]' c 'n[3-4]' b 'n[5-6]' a 'n[7-8]' e 'n[9-10]'
}

# As scontrol shows those, with BlockSizes=2,4,8.
listing() {
    printf 'BlockName=%s BlockIndex=%s Nodes=%s BlockSize=2\n' \
        d 0 'n[1-2]' c 1 'n[3-4]' b 2 'n[5-6]' a 3 'n[7-8]' e 4 'n[9-10]'
    printf 'AggregatedBlock=%s BlockIndex=%s Nodes=%s BlockSize=%s\n' \
        d,c 5 'n[1-4]' 4 b,a 6 'n[5-8]' 4 d,c,b,a 7 'n[1-8]' 8
}

# Print the hops from n1 to a node of each block.
distances() {
    lml hops "$@" -w 'n[1-3,5,7,9]' --matrix | grep '^n1,'
}

common() {
    lml tree -q -i blocks.conf -w "$1" | sed -n 's/^Smallest group of blocks: //p'
}

@test "topology.conf, topology.yaml, scontrol and a snapshot give the same blocks" {
    { blocks && echo BlockSizes=2,4,8; } >after.conf
    { echo 'blocksizes = "2,8,4"' && blocks; } >before.conf
    listing >listing.txt
    {
        printf '%s\n' '- topology: t' '  block:' '    block_sizes: [2, 4, 8]' '    blocks:'
        blocks | sed -E 's/BlockName=(.) Nodes=(.*)/    - {block: \1, nodes: "\2"}/'
    } >topology.yaml
    lml -i after.conf >state.xml
    for file in after.conf before.conf listing.txt topology.yaml state.xml; do
        records block_sizes -i $file | is 2,4,8
        records 'switch block_index' -i $file | is 'a|3' 'b|2' 'c|1' 'd|0' 'e|4'
        distances -i $file | is n1,0,1,3,5,5,7
    done
    reads_like before.conf
}

@test "without BlockSizes, the first block and its doublings count" {
    blocks >blocks.conf
    records block_sizes -i blocks.conf | is 2,4,8,16
}

@test "sizes beyond the whole cluster are dropped, as scontrol drops them" {
    { blocks && echo BlockSizes=2,16,32,64; } >blocks.conf
    records block_sizes -i blocks.conf | is 2,16
    distances -i blocks.conf | is n1,0,1,3,3,3,3
}

@test "where scontrol shows no sizes, they are unknown and the blocks are still joined" {
    listing | sed -n 's/^\(BlockName.*\) BlockSize=.*/\1/p' >listing.txt
    records 'generator block_sizes' -i listing.txt | is 'lml_slurm|-'
    distances -i listing.txt 2>said | is n1,0,1,3,3,3,3
    grep 'no BlockSizes, so blocks may be more than 3 hops apart' said
}

@test "sizes that Slurm would refuse are ignored, with a warning" {
    for sizes in 2,6 4,2 0 x 2,4x 1,65536 99999999999 ''; do
        { blocks && echo "BlockSizes=$sizes"; } >blocks.conf
        records block_sizes -i blocks.conf | is 2,4,8,16
        grep 'blocks.conf:6: the block sizes are ignored' warnings
    done
}

@test "-t replaces the sizes with the blocks" {
    listing >listing.txt
    { blocks && echo BlockSizes=2; } >blocks.conf
    records block_sizes -i listing.txt -t blocks.conf | is 2
    echo 'SwitchName=s Nodes=n[1-10]' >tree.conf
    records 'generator block_sizes' -i listing.txt -t tree.conf | is 'lml_slurm|-'
}

@test "tree names the smallest aggregated block that has the nodes" {
    { listing && printf 'NodeName=n%d CPUTot=1 State=IDLE\n' {1..11}; } >blocks.conf
    common n1,n2 | is d
    common n1,n3 | is c,d
    common n3,n5 | is a,b,c,d
    common n7,n9 | is a,b,c,d,e
    common n1,n11 | is none
    lml hops -q -i blocks.conf -w n1,n11 --pairs | is 'n1 n11 -'
}
