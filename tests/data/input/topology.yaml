---
- topology: racks
  block:
    block_sizes: [2]
    blocks:
      - block: b1
        nodes: n[1-2]
      - block: b2
        nodes: [n3, n4]
- topology: net
  cluster_default: true
  tree:
    switches:
      - switch: top
        children: s[1-2]
      - switch: s1
        nodes: n[1-3]
      - switch: s2
        nodes: n4
- topology: other
  torus3d:
    toruses:
      - name: pod
        dims: {x: 2, y: 2, z: 1}
        regions:
          - {anchor: {x: 0, y: 0, z: 0}, dims: {x: 2, y: 1, z: 1}, nodes: "n[1-2]"}
          - {anchor: {x: 0, y: 1, z: 0}, dims: {x: 2, y: 1, z: 1}, nodes: "n[3-4]"}
- topology: loops
  ring:
    rings:
      - ring: r1
        nodes: n[1-4]
- topology: none
  flat: true
