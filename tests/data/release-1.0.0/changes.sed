# Makes changed.txt, a later state of cluster.txt.
/^TreeWidth/s/4/8/
/^NodeName=node9 /,/^$/{
    s/CPULoad=.*/CPULoad=3.00/
    s/State=IDLE/&+DRAIN/
    s/^   ExtSensorsJoules.*/&\n   Reason=new fans [root@2026-03-10T14:00:00]/
}
/^NodeName=himem8 /,/^$/s/RealMemory=[0-9]*/RealMemory=1024000/
/^NodeName=node40 /,/^$/d
/^JobId=4102 /,/^$/s/TimeLimit=[^ ]*/TimeLimit=3-00:00:00/
/^JobId=4126 /,/^$/s/JobState=PENDING/JobState=CANCELLED/
/^JobId=4127 /s/4127/4129/
/^PartitionName=urgent/,/^$/s/PriorityTier=10/PriorityTier=20/
s/Nodes=node\[1-40\]/Nodes=node[1-39]/
/^SwitchName=leaf3 /s/\[1-/[2-/
/^SwitchName=leaf6 /s/-40\]/-39],node1/
