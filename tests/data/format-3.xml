<?xml version="1.0" encoding="UTF-8"?>
<lml:lgui xmlns:lml="http://eclipse.org/ptp/lml" version="1.1">
<objects>
 <object id="sys" type="system" name="demo"/>
 <object id="empty" type="job" name="Empty job" color="#FFFFFF"/>
 <object id="busy" type="job" name="not visible to you" color="#8E99A4"/>
 <object id="unavailable" type="job" name="none (not for jobs now)" color="#3F5A66"/>
 <object id="unknown" type="job" name="unknown" color="#6B4E71"/>
 <object id="n-gpu-a100-01" type="node" name="none (gpu-a100-01)"/>
 <object id="n-gpu-a100-02" type="node" name="none (gpu-a100-02)"/>
 <object id="n-gpu-a100-03" type="node" name="none (gpu-a100-03)"/>
 <object id="n-gpu-a100-04" type="node" name="none (gpu-a100-04)"/>
 <object id="n-gpu-a100-05" type="node" name="none (gpu-a100-05)"/>
 <object id="n-gpu-a100-06" type="node" name="none (gpu-a100-06 stranded)" color="#2F5D34"/>
 <object id="n-gpu-a100-07" type="node" name="none (gpu-a100-07)"/>
 <object id="n-gpu-a100-08" type="node" name="none (gpu-a100-08)"/>
 <object id="n-gpu-a100-09" type="node" name="none (gpu-a100-09)"/>
 <object id="n-gpu-a100-10" type="node" name="none (gpu-a100-10)"/>
 <object id="n-gpu-a100-11" type="node" name="none (gpu-a100-11)"/>
 <object id="n-gpu-a100-12" type="node" name="none (gpu-a100-12 drained)" color="#555555"/>
 <object id="n-himem1" type="node" name="none (himem1)"/>
 <object id="n-himem2" type="node" name="none (himem2)"/>
 <object id="n-himem3" type="node" name="none (himem3)"/>
 <object id="n-himem4" type="node" name="none (himem4)"/>
 <object id="n-himem5" type="node" name="none (himem5)"/>
 <object id="n-himem6" type="node" name="none (himem6)"/>
 <object id="n-himem7" type="node" name="none (himem7)"/>
 <object id="n-himem8" type="node" name="none (himem8 reserved)" color="#27307A"/>
 <object id="n-node1" type="node" name="none (node1)"/>
 <object id="n-node2" type="node" name="none (node2)"/>
 <object id="n-node3" type="node" name="none (node3)"/>
 <object id="n-node4" type="node" name="none (node4)"/>
 <object id="n-node5" type="node" name="none (node5)"/>
 <object id="n-node6" type="node" name="none (node6)"/>
 <object id="n-node7" type="node" name="none (node7 down)" color="#A00018"/>
 <object id="n-node8" type="node" name="none (node8)"/>
 <object id="n-node9" type="node" name="none (node9)"/>
 <object id="n-node10" type="node" name="none (node10)"/>
 <object id="n-node11" type="node" name="none (node11)"/>
 <object id="n-node12" type="node" name="none (node12)"/>
 <object id="n-node13" type="node" name="none (node13)"/>
 <object id="n-node14" type="node" name="none (node14)"/>
 <object id="n-node15" type="node" name="none (node15)"/>
 <object id="n-node16" type="node" name="none (node16 drained)" color="#555555"/>
 <object id="n-node17" type="node" name="none (node17)"/>
 <object id="n-node18" type="node" name="none (node18)"/>
 <object id="n-node19" type="node" name="none (node19)"/>
 <object id="n-node20" type="node" name="none (node20)"/>
 <object id="n-node21" type="node" name="none (node21)"/>
 <object id="n-node22" type="node" name="none (node22)"/>
 <object id="n-node23" type="node" name="none (node23)"/>
 <object id="n-node24" type="node" name="none (node24 draining)" color="#8A5A00"/>
 <object id="n-node25" type="node" name="none (node25)"/>
 <object id="n-node26" type="node" name="none (node26)"/>
 <object id="n-node27" type="node" name="none (node27)"/>
 <object id="n-node28" type="node" name="none (node28)"/>
 <object id="n-node29" type="node" name="none (node29 reserved)" color="#27307A"/>
 <object id="n-node30" type="node" name="none (node30 reserved)" color="#27307A"/>
 <object id="n-node31" type="node" name="none (node31)"/>
 <object id="n-node32" type="node" name="none (node32)"/>
 <object id="n-node33" type="node" name="none (node33)"/>
 <object id="n-node34" type="node" name="none (node34)"/>
 <object id="n-node35" type="node" name="none (node35)"/>
 <object id="n-node36" type="node" name="none (node36)"/>
 <object id="n-node37" type="node" name="none (node37)"/>
 <object id="n-node38" type="node" name="none (node38)"/>
 <object id="n-node39" type="node" name="none (node39 off)" color="#101418"/>
 <object id="n-node40" type="node" name="none (node40 off)" color="#101418"/>
 <object id="j4101" type="job" name="4101" color="#B4F26E"/>
 <object id="j4102" type="job" name="4102" color="#3E62D6"/>
 <object id="j4103" type="job" name="4103" color="#FAA4A0"/>
 <object id="j4104" type="job" name="4104" color="#6EF29B"/>
 <object id="j4105" type="job" name="4105" color="#9E3ED6"/>
 <object id="j4106" type="job" name="4106" color="#FAF3A0"/>
 <object id="j4107" type="job" name="4107" color="#6ED4F2"/>
 <object id="j4108" type="job" name="4108" color="#D63E87"/>
 <object id="j4109" type="job" name="4109" color="#B1FAA0"/>
 <object id="j4110" type="job" name="4110+0" color="#7B6EF2"/>
 <object id="j4111" type="job" name="4110+1" color="#D6793E"/>
 <object id="j4112" type="job" name="4112" color="#A0FADD"/>
 <object id="j4113" type="job" name="4113" color="#EF6EF2"/>
 <object id="j4114" type="job" name="4114" color="#ACD63E"/>
 <object id="j4115" type="job" name="4115_[7-20%6]" color="#A0C7FA"/>
 <object id="j4116" type="job" name="4115_1" color="#F26E80"/>
 <object id="j4117" type="job" name="4115_2" color="#3ED655"/>
 <object id="j4118" type="job" name="4115_3" color="#C8A0FA"/>
 <object id="j4119" type="job" name="4115_4" color="#F2CF6E"/>
 <object id="j4120" type="job" name="4115_5" color="#3ED1D6"/>
 <object id="j4121" type="job" name="4115_6" color="#FAA0DC"/>
 <object id="j4122" type="job" name="4122" color="#A0F26E"/>
 <object id="j4123" type="job" name="4123" color="#3E4BD6"/>
 <object id="j4124" type="job" name="4124" color="#FAB2A0"/>
 <object id="j4125" type="job" name="4125" color="#6EF2AF"/>
 <object id="j4126" type="job" name="4126" color="#B53ED6"/>
 <object id="j4127" type="job" name="4127" color="#F2FAA0"/>
 <object id="j4128" type="job" name="4128" color="#6EC0F2"/>
 <object id="j4129" type="job" name="4129" color="#D63E70"/>
 <object id="p-batch" type="partition" name="batch"/>
 <object id="p-gpu" type="partition" name="gpu"/>
 <object id="p-himem" type="partition" name="himem"/>
 <object id="p-urgent" type="partition" name="urgent"/>
 <object id="r-bios" type="reservation" name="bios"/>
 <object id="r-course" type="reservation" name="course"/>
 <object id="l-dft" type="class" name="dft"/>
 <object id="s-leaf1" type="partmap" name="leaf1"/>
 <object id="s-leaf2" type="partmap" name="leaf2"/>
 <object id="s-leaf3" type="partmap" name="leaf3"/>
 <object id="s-leaf4" type="partmap" name="leaf4"/>
 <object id="s-leaf5" type="partmap" name="leaf5"/>
 <object id="s-leaf6" type="partmap" name="leaf6"/>
 <object id="s-spine" type="partmap" name="spine"/>
 <object id="m-bio" type="class" name="bio"/>
 <object id="m-bio_2Ferin" type="class" name="bio/erin"/>
 <object id="m-cfd" type="class" name="cfd"/>
 <object id="m-cfd_2Ffrank" type="class" name="cfd/frank"/>
 <object id="m-chem" type="class" name="chem"/>
 <object id="m-chem_2Fbob" type="class" name="chem/bob"/>
 <object id="m-climate" type="class" name="climate"/>
 <object id="m-climate_2Falice" type="class" name="climate/alice"/>
 <object id="m-ml" type="class" name="ml"/>
 <object id="m-ml_2Fcarol" type="class" name="ml/carol"/>
 <object id="m-physics" type="class" name="physics"/>
 <object id="m-physics_2Fdave" type="class" name="physics/dave"/>
 <object id="m-root" type="class" name="root"/>
 <object id="m-weather" type="class" name="weather"/>
 <object id="m-weather_2Fgrace" type="class" name="weather/grace"/>
 <object id="ql-normal" type="class" name="normal"/>
 <object id="qu-normal_2Fuser_2Falice" type="class" name="normal/user/alice"/>
 <object id="qu-normal_2Fuser_2Fbob" type="class" name="normal/user/bob"/>
 <object id="qu-normal_2Fuser_2Fcarol" type="class" name="normal/user/carol"/>
 <object id="qu-normal_2Fuser_2Fdave" type="class" name="normal/user/dave"/>
 <object id="qu-normal_2Fuser_2Ferin" type="class" name="normal/user/erin"/>
 <object id="qu-normal_2Fuser_2Ffrank" type="class" name="normal/user/frank"/>
 <object id="qu-normal_2Fuser_2Fgrace" type="class" name="normal/user/grace"/>
 <object id="a4110" type="job" name="4110"/>
 <object id="a4115" type="job" name="4115"/>
</objects>
<information>
 <info oid="sys" type="short">
  <data key="generator" value="lml_slurm"/>
  <data key="format" value="3"/>
  <data key="hostname" value="demo"/>
  <data key="time" value="2026-03-10 14:30:00"/>
  <data key="slurm_version" value="22.05.8"/>
  <data key="tree_width" value="4"/>
  <data key="preempt_type" value="partition_prio"/>
  <data key="preempt_mode" value="REQUEUE"/>
  <data key="listings" value="config,jobs,partitions,reservations,licenses,associations,qos_limits"/>
  <data key="select_type" value="cons_tres"/>
  <data key="select_parameters" value="core,memory"/>
  <data key="scheduler" value="backfill"/>
  <data key="backfill_window" value="172800"/>
  <data key="topology_plugin" value="tree"/>
  <data key="accounting_enforce" value="associations,limits,qos"/>
  <data key="priority_type" value="multifactor"/>
  <data key="weight_age" value="1000"/>
  <data key="weight_fairshare" value="1000"/>
  <data key="weight_partition" value="10000"/>
  <data key="motd" value="demo at 2026-03-10 14:30:00&#10;&#10;Click a title to zoom in, and a core for its job or its node. GPUs have a black frame.&#10;White: free. Light grey: in use by a job that you may not see.&#10;Dark green: stranded, for want of a CPU or memory. Slate: not for jobs now. Dark purple: unknown.&#10;Dark red: down. Dark grey: drained. Brown: draining. Dark blue: reserved. Black: powered down."/>
 </info>
 <info oid="n-gpu-a100-01" type="short">
  <data key="node" value="gpu-a100-01"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="gpus" value="4"/>
  <data key="gres" value="gpu:a100:4"/>
  <data key="memory" value="512000"/>
  <data key="free_memory" value="406880"/>
  <data key="load" value="29.81"/>
  <data key="features" value="ib,a100"/>
  <data key="partitions" value="gpu"/>
 </info>
 <info oid="n-gpu-a100-02" type="short">
  <data key="node" value="gpu-a100-02"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="gpus" value="4"/>
  <data key="gres" value="gpu:a100:4"/>
  <data key="memory" value="512000"/>
  <data key="free_memory" value="393038"/>
  <data key="load" value="31.16"/>
  <data key="features" value="ib,a100"/>
  <data key="partitions" value="gpu"/>
 </info>
 <info oid="n-gpu-a100-03" type="short">
  <data key="node" value="gpu-a100-03"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="gpus" value="4"/>
  <data key="gres" value="gpu:a100:4"/>
  <data key="memory" value="512000"/>
  <data key="free_memory" value="439728"/>
  <data key="load" value="31.64"/>
  <data key="features" value="ib,a100"/>
  <data key="partitions" value="gpu"/>
 </info>
 <info oid="n-gpu-a100-04" type="short">
  <data key="node" value="gpu-a100-04"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="gpus" value="4"/>
  <data key="gres" value="gpu:a100:4"/>
  <data key="memory" value="512000"/>
  <data key="free_memory" value="404161"/>
  <data key="load" value="30.76"/>
  <data key="features" value="ib,a100"/>
  <data key="partitions" value="gpu"/>
 </info>
 <info oid="n-gpu-a100-05" type="short">
  <data key="node" value="gpu-a100-05"/>
  <data key="state" value="MIXED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="gpus" value="4"/>
  <data key="gres" value="gpu:a100:4"/>
  <data key="memory" value="512000"/>
  <data key="free_memory" value="452893"/>
  <data key="load" value="22.83"/>
  <data key="features" value="ib,a100"/>
  <data key="partitions" value="gpu"/>
 </info>
 <info oid="n-gpu-a100-06" type="short">
  <data key="spare" value="12 CPUs, 1 GPU stranded: no memory is left"/>
  <data key="node" value="gpu-a100-06"/>
  <data key="state" value="MIXED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="gpus" value="4"/>
  <data key="gres" value="gpu:a100:4"/>
  <data key="memory" value="512000"/>
  <data key="free_memory" value="465605"/>
  <data key="load" value="18.97"/>
  <data key="features" value="ib,a100"/>
  <data key="partitions" value="gpu"/>
 </info>
 <info oid="n-gpu-a100-07" type="short">
  <data key="node" value="gpu-a100-07"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="gpus" value="4"/>
  <data key="gres" value="gpu:a100:4"/>
  <data key="memory" value="512000"/>
  <data key="free_memory" value="392379"/>
  <data key="load" value="31.81"/>
  <data key="features" value="ib,a100"/>
  <data key="partitions" value="gpu"/>
 </info>
 <info oid="n-gpu-a100-08" type="short">
  <data key="node" value="gpu-a100-08"/>
  <data key="state" value="IDLE"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="gpus" value="4"/>
  <data key="gres" value="gpu:a100:4"/>
  <data key="memory" value="512000"/>
  <data key="free_memory" value="509000"/>
  <data key="load" value="0.02"/>
  <data key="features" value="ib,a100"/>
  <data key="partitions" value="gpu"/>
 </info>
 <info oid="n-gpu-a100-09" type="short">
  <data key="node" value="gpu-a100-09"/>
  <data key="state" value="MIXED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="gpus" value="4"/>
  <data key="gres" value="gpu:a100_80gb:4"/>
  <data key="memory" value="512000"/>
  <data key="free_memory" value="434901"/>
  <data key="load" value="23.80"/>
  <data key="features" value="ib,a100"/>
  <data key="partitions" value="gpu"/>
 </info>
 <info oid="n-gpu-a100-10" type="short">
  <data key="node" value="gpu-a100-10"/>
  <data key="state" value="MIXED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="gpus" value="4"/>
  <data key="gres" value="gpu:a100_80gb:4"/>
  <data key="memory" value="512000"/>
  <data key="free_memory" value="422330"/>
  <data key="load" value="23.74"/>
  <data key="features" value="ib,a100"/>
  <data key="partitions" value="gpu"/>
 </info>
 <info oid="n-gpu-a100-11" type="short">
  <data key="node" value="gpu-a100-11"/>
  <data key="state" value="IDLE"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="gpus" value="4"/>
  <data key="gres" value="gpu:a100_80gb:4"/>
  <data key="memory" value="512000"/>
  <data key="free_memory" value="509000"/>
  <data key="load" value="0.02"/>
  <data key="features" value="ib,a100"/>
  <data key="partitions" value="gpu"/>
 </info>
 <info oid="n-gpu-a100-12" type="short">
  <data key="node" value="gpu-a100-12"/>
  <data key="state" value="IDLE+DRAIN"/>
  <data key="reason" value="GPU 2 fell off the bus"/>
  <data key="reason_user" value="root"/>
  <data key="reason_time" value="2026-03-10 10:50:00"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="gpus" value="4"/>
  <data key="gres" value="gpu:a100_80gb:4"/>
  <data key="memory" value="512000"/>
  <data key="free_memory" value="509000"/>
  <data key="load" value="0.02"/>
  <data key="features" value="ib,a100"/>
  <data key="partitions" value="gpu"/>
 </info>
 <info oid="n-himem1" type="short">
  <data key="node" value="himem1"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="64"/>
  <data key="sockets" value="4"/>
  <data key="cores" value="64"/>
  <data key="threads" value="1"/>
  <data key="memory" value="2048000"/>
  <data key="free_memory" value="1879899"/>
  <data key="load" value="58.65"/>
  <data key="features" value="ib,himem"/>
  <data key="partitions" value="himem"/>
 </info>
 <info oid="n-himem2" type="short">
  <data key="node" value="himem2"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="64"/>
  <data key="sockets" value="4"/>
  <data key="cores" value="64"/>
  <data key="threads" value="1"/>
  <data key="memory" value="2048000"/>
  <data key="free_memory" value="1911743"/>
  <data key="load" value="62.82"/>
  <data key="features" value="ib,himem"/>
  <data key="partitions" value="himem"/>
 </info>
 <info oid="n-himem3" type="short">
  <data key="node" value="himem3"/>
  <data key="state" value="MIXED"/>
  <data key="cpus" value="64"/>
  <data key="sockets" value="4"/>
  <data key="cores" value="64"/>
  <data key="threads" value="1"/>
  <data key="memory" value="2048000"/>
  <data key="free_memory" value="1853597"/>
  <data key="load" value="54.30"/>
  <data key="features" value="ib,himem"/>
  <data key="partitions" value="himem"/>
 </info>
 <info oid="n-himem4" type="short">
  <data key="node" value="himem4"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="64"/>
  <data key="sockets" value="4"/>
  <data key="cores" value="64"/>
  <data key="threads" value="1"/>
  <data key="memory" value="2048000"/>
  <data key="free_memory" value="1851990"/>
  <data key="load" value="59.41"/>
  <data key="features" value="ib,himem"/>
  <data key="partitions" value="himem"/>
 </info>
 <info oid="n-himem5" type="short">
  <data key="node" value="himem5"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="64"/>
  <data key="sockets" value="4"/>
  <data key="cores" value="64"/>
  <data key="threads" value="1"/>
  <data key="memory" value="2048000"/>
  <data key="free_memory" value="1875311"/>
  <data key="load" value="60.64"/>
  <data key="features" value="ib,himem"/>
  <data key="partitions" value="himem"/>
 </info>
 <info oid="n-himem6" type="short">
  <data key="node" value="himem6"/>
  <data key="state" value="MIXED"/>
  <data key="cpus" value="64"/>
  <data key="sockets" value="4"/>
  <data key="cores" value="64"/>
  <data key="threads" value="1"/>
  <data key="memory" value="2048000"/>
  <data key="free_memory" value="2016541"/>
  <data key="load" value="12.02"/>
  <data key="features" value="ib,himem"/>
  <data key="partitions" value="himem"/>
 </info>
 <info oid="n-himem7" type="short">
  <data key="node" value="himem7"/>
  <data key="state" value="IDLE"/>
  <data key="cpus" value="64"/>
  <data key="sockets" value="4"/>
  <data key="cores" value="64"/>
  <data key="threads" value="1"/>
  <data key="memory" value="2048000"/>
  <data key="free_memory" value="2045000"/>
  <data key="load" value="0.02"/>
  <data key="features" value="ib,himem"/>
  <data key="partitions" value="himem"/>
 </info>
 <info oid="n-himem8" type="short">
  <data key="node" value="himem8"/>
  <data key="state" value="IDLE+MAINTENANCE+RESERVED"/>
  <data key="cpus" value="64"/>
  <data key="sockets" value="4"/>
  <data key="cores" value="64"/>
  <data key="threads" value="1"/>
  <data key="memory" value="2048000"/>
  <data key="free_memory" value="2045000"/>
  <data key="load" value="0.02"/>
  <data key="features" value="ib,himem"/>
  <data key="partitions" value="himem"/>
 </info>
 <info oid="n-node1" type="short">
  <data key="node" value="node1"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="106940"/>
  <data key="load" value="22.47"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node2" type="short">
  <data key="node" value="node2"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="115532"/>
  <data key="load" value="22.39"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node3" type="short">
  <data key="node" value="node3"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="136396"/>
  <data key="load" value="23.79"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node4" type="short">
  <data key="node" value="node4"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="130564"/>
  <data key="load" value="21.77"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node5" type="short">
  <data key="node" value="node5"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="112937"/>
  <data key="load" value="23.46"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node6" type="short">
  <data key="node" value="node6"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="125904"/>
  <data key="load" value="22.19"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node7" type="short">
  <data key="node" value="node7"/>
  <data key="state" value="DOWN+NOT_RESPONDING"/>
  <data key="reason" value="Not responding"/>
  <data key="reason_user" value="slurm"/>
  <data key="reason_time" value="2026-03-10 07:38:00"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node8" type="short">
  <data key="node" value="node8"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="120069"/>
  <data key="load" value="22.05"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node9" type="short">
  <data key="node" value="node9"/>
  <data key="state" value="IDLE"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="189000"/>
  <data key="load" value="0.02"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node10" type="short">
  <data key="node" value="node10"/>
  <data key="state" value="IDLE"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="189000"/>
  <data key="load" value="0.02"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node11" type="short">
  <data key="node" value="node11"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="97231"/>
  <data key="load" value="23.38"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node12" type="short">
  <data key="node" value="node12"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="127822"/>
  <data key="load" value="21.66"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node13" type="short">
  <data key="node" value="node13"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="105650"/>
  <data key="load" value="23.94"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node14" type="short">
  <data key="node" value="node14"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="97986"/>
  <data key="load" value="22.61"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node15" type="short">
  <data key="node" value="node15"/>
  <data key="state" value="MIXED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="132135"/>
  <data key="load" value="15.41"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node16" type="short">
  <data key="node" value="node16"/>
  <data key="state" value="IDLE+DRAIN"/>
  <data key="reason" value="replace DIMM B2"/>
  <data key="reason_user" value="root"/>
  <data key="reason_time" value="2026-03-09 13:30:00"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="189000"/>
  <data key="load" value="0.02"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node17" type="short">
  <data key="node" value="node17"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="134779"/>
  <data key="load" value="22.69"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node18" type="short">
  <data key="node" value="node18"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="97142"/>
  <data key="load" value="22.54"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node19" type="short">
  <data key="node" value="node19"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="140572"/>
  <data key="load" value="22.42"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node20" type="short">
  <data key="node" value="node20"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="133268"/>
  <data key="load" value="21.73"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node21" type="short">
  <data key="node" value="node21"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="124460"/>
  <data key="load" value="23.50"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node22" type="short">
  <data key="node" value="node22"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="136573"/>
  <data key="load" value="22.32"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node23" type="short">
  <data key="node" value="node23"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="121668"/>
  <data key="load" value="23.98"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node24" type="short">
  <data key="node" value="node24"/>
  <data key="state" value="ALLOCATED+DRAIN"/>
  <data key="reason" value="firmware update"/>
  <data key="reason_user" value="root"/>
  <data key="reason_time" value="2026-03-10 13:15:00"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="138295"/>
  <data key="load" value="22.12"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node25" type="short">
  <data key="node" value="node25"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="133309"/>
  <data key="load" value="21.75"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node26" type="short">
  <data key="node" value="node26"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="134177"/>
  <data key="load" value="23.24"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node27" type="short">
  <data key="node" value="node27"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="118626"/>
  <data key="load" value="21.72"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node28" type="short">
  <data key="node" value="node28"/>
  <data key="state" value="IDLE"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="189000"/>
  <data key="load" value="0.02"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node29" type="short">
  <data key="node" value="node29"/>
  <data key="state" value="IDLE+RESERVED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="189000"/>
  <data key="load" value="0.02"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node30" type="short">
  <data key="node" value="node30"/>
  <data key="state" value="IDLE+RESERVED"/>
  <data key="cpus" value="24"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="24"/>
  <data key="threads" value="1"/>
  <data key="memory" value="192000"/>
  <data key="free_memory" value="189000"/>
  <data key="load" value="0.02"/>
  <data key="features" value="ib,skylake"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node31" type="short">
  <data key="node" value="node31"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="16"/>
  <data key="threads" value="2"/>
  <data key="memory" value="256000"/>
  <data key="free_memory" value="159953"/>
  <data key="load" value="31.98"/>
  <data key="features" value="ib,milan"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node32" type="short">
  <data key="node" value="node32"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="16"/>
  <data key="threads" value="2"/>
  <data key="memory" value="256000"/>
  <data key="free_memory" value="164035"/>
  <data key="load" value="29.59"/>
  <data key="features" value="ib,milan"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node33" type="short">
  <data key="node" value="node33"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="16"/>
  <data key="threads" value="2"/>
  <data key="memory" value="256000"/>
  <data key="free_memory" value="163390"/>
  <data key="load" value="28.94"/>
  <data key="features" value="ib,milan"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node34" type="short">
  <data key="node" value="node34"/>
  <data key="state" value="MIXED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="16"/>
  <data key="threads" value="2"/>
  <data key="memory" value="256000"/>
  <data key="free_memory" value="149690"/>
  <data key="load" value="25.92"/>
  <data key="features" value="ib,milan"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node35" type="short">
  <data key="node" value="node35"/>
  <data key="state" value="MIXED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="16"/>
  <data key="threads" value="2"/>
  <data key="memory" value="256000"/>
  <data key="free_memory" value="194054"/>
  <data key="load" value="19.68"/>
  <data key="features" value="ib,milan"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node36" type="short">
  <data key="node" value="node36"/>
  <data key="state" value="IDLE"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="16"/>
  <data key="threads" value="2"/>
  <data key="memory" value="256000"/>
  <data key="free_memory" value="253000"/>
  <data key="load" value="0.02"/>
  <data key="features" value="ib,milan"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node37" type="short">
  <data key="node" value="node37"/>
  <data key="state" value="IDLE"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="16"/>
  <data key="threads" value="2"/>
  <data key="memory" value="256000"/>
  <data key="free_memory" value="253000"/>
  <data key="load" value="0.02"/>
  <data key="features" value="ib,milan"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node38" type="short">
  <data key="node" value="node38"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="16"/>
  <data key="threads" value="2"/>
  <data key="memory" value="256000"/>
  <data key="free_memory" value="136122"/>
  <data key="load" value="29.56"/>
  <data key="features" value="ib,milan"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node39" type="short">
  <data key="node" value="node39"/>
  <data key="state" value="IDLE+POWERED_DOWN"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="16"/>
  <data key="threads" value="2"/>
  <data key="memory" value="256000"/>
  <data key="features" value="ib,milan"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="n-node40" type="short">
  <data key="node" value="node40"/>
  <data key="state" value="IDLE+POWERED_DOWN"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="16"/>
  <data key="threads" value="2"/>
  <data key="memory" value="256000"/>
  <data key="features" value="ib,milan"/>
  <data key="partitions" value="batch,urgent"/>
 </info>
 <info oid="j4101" type="short">
  <data key="step" value="4101"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4101"/>
  <data key="name" value="assembly"/>
  <data key="owner" value="erin"/>
  <data key="group" value="bio"/>
  <data key="account" value="bio"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="himem"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="11293"/>
  <data key="wall" value="259200"/>
  <data key="queuedate" value="2026-03-09 03:17:00"/>
  <data key="dispatchdate" value="2026-03-09 03:20:00"/>
  <data key="preemptdate" value="2026-03-09 03:20:00"/>
  <data key="nodes" value="2"/>
  <data key="totalcores" value="128"/>
  <data key="totalmemory" value="524288"/>
  <data key="nodelist" value="himem[1-2]"/>
  <data key="alloc" value="himem[1-2]/0-63/"/>
  <data key="alloc_memory" value="262144"/>
  <data key="options" value="exclusive"/>
 </info>
 <info oid="j4102" type="short">
  <data key="step" value="4102"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4102"/>
  <data key="name" value="ocean"/>
  <data key="owner" value="alice"/>
  <data key="group" value="climate"/>
  <data key="account" value="climate"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="11286"/>
  <data key="wall" value="172800"/>
  <data key="queuedate" value="2026-03-09 17:27:00"/>
  <data key="dispatchdate" value="2026-03-09 17:30:00"/>
  <data key="preemptdate" value="2026-03-09 17:30:00"/>
  <data key="nodes" value="6"/>
  <data key="totalcores" value="144"/>
  <data key="totalmemory" value="589824"/>
  <data key="nodelist" value="node[1-6]"/>
  <data key="alloc" value="node[1-6]/0-23/"/>
  <data key="alloc_memory" value="98304"/>
  <data key="options" value="exclusive"/>
 </info>
 <info oid="j4103" type="short">
  <data key="step" value="4103"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4103"/>
  <data key="name" value="pretrain"/>
  <data key="owner" value="carol"/>
  <data key="group" value="ml"/>
  <data key="account" value="ml"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="gpu"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="11279"/>
  <data key="wall" value="172800"/>
  <data key="queuedate" value="2026-03-09 23:22:00"/>
  <data key="dispatchdate" value="2026-03-09 23:25:00"/>
  <data key="preemptdate" value="2026-03-09 23:25:00"/>
  <data key="nodes" value="4"/>
  <data key="totalcores" value="128"/>
  <data key="totalgpus" value="16"/>
  <data key="totalmemory" value="524288"/>
  <data key="nodelist" value="gpu-a100-[01-04]"/>
  <data key="alloc" value="gpu-a100-[01-04]/0-31/0-3"/>
  <data key="alloc_memory" value="131072"/>
  <data key="alloc_gres" value="gpu:a100:4(IDX:0-3)"/>
  <data key="options" value="exclusive"/>
 </info>
 <info oid="j4104" type="short">
  <data key="step" value="4104"/>
  <data key="status" value="RUNNING"/>
  <data key="outage" value="node24 is draining: firmware update"/>
  <data key="id" value="4104"/>
  <data key="name" value="lattice"/>
  <data key="owner" value="dave"/>
  <data key="group" value="physics"/>
  <data key="account" value="physics"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="11272"/>
  <data key="wall" value="86400"/>
  <data key="queuedate" value="2026-03-10 04:17:00"/>
  <data key="dispatchdate" value="2026-03-10 04:20:00"/>
  <data key="preemptdate" value="2026-03-10 04:20:00"/>
  <data key="nodes" value="8"/>
  <data key="totalcores" value="192"/>
  <data key="totalmemory" value="786432"/>
  <data key="nodelist" value="node[17-24]"/>
  <data key="alloc" value="node[17-24]/0-23/"/>
  <data key="alloc_memory" value="98304"/>
  <data key="options" value="exclusive"/>
 </info>
 <info oid="j4105" type="short">
  <data key="step" value="4105"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4105"/>
  <data key="name" value="wing-mesh"/>
  <data key="owner" value="frank"/>
  <data key="group" value="cfd"/>
  <data key="account" value="cfd"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="11265"/>
  <data key="wall" value="43200"/>
  <data key="queuedate" value="2026-03-10 08:47:00"/>
  <data key="dispatchdate" value="2026-03-10 08:50:00"/>
  <data key="preemptdate" value="2026-03-10 08:50:00"/>
  <data key="nodes" value="5"/>
  <data key="totalcores" value="136"/>
  <data key="totalmemory" value="557056"/>
  <data key="nodelist" value="node[8,13,27,33,38]"/>
  <data key="alloc" value="node[8,13,27]/0-23/ node[33,38]/0-31/"/>
  <data key="alloc_memory" value="node[8,13,27]=98304 node[33,38]=131072"/>
  <data key="options" value="exclusive"/>
 </info>
 <info oid="j4106" type="short">
  <data key="step" value="4106"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4106"/>
  <data key="name" value="ccsd"/>
  <data key="owner" value="bob"/>
  <data key="group" value="chem"/>
  <data key="account" value="chem"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="himem"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="11258"/>
  <data key="wall" value="172800"/>
  <data key="queuedate" value="2026-03-10 09:27:00"/>
  <data key="dispatchdate" value="2026-03-10 09:30:00"/>
  <data key="preemptdate" value="2026-03-10 09:30:00"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="48"/>
  <data key="totalmemory" value="196608"/>
  <data key="nodelist" value="himem3"/>
  <data key="alloc" value="himem3/0-47/"/>
  <data key="alloc_memory" value="196608"/>
 </info>
 <info oid="j4107" type="short">
  <data key="step" value="4107"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4107"/>
  <data key="name" value="md-water"/>
  <data key="owner" value="bob"/>
  <data key="group" value="chem"/>
  <data key="account" value="chem"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="gpu"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="11251"/>
  <data key="wall" value="86400"/>
  <data key="queuedate" value="2026-03-10 10:12:00"/>
  <data key="dispatchdate" value="2026-03-10 10:15:00"/>
  <data key="preemptdate" value="2026-03-10 10:15:00"/>
  <data key="nodes" value="2"/>
  <data key="totalcores" value="32"/>
  <data key="totalgpus" value="4"/>
  <data key="totalmemory" value="131072"/>
  <data key="nodelist" value="gpu-a100-[05-06]"/>
  <data key="alloc" value="gpu-a100-[05-06]/0-15/0-1"/>
  <data key="alloc_memory" value="65536"/>
  <data key="alloc_gres" value="gpu:a100:2(IDX:0-1)"/>
 </info>
 <info oid="j4108" type="short">
  <data key="step" value="4108"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4108"/>
  <data key="name" value="finetune"/>
  <data key="owner" value="carol"/>
  <data key="group" value="ml"/>
  <data key="account" value="ml"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="gpu"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="11244"/>
  <data key="wall" value="28800"/>
  <data key="queuedate" value="2026-03-10 11:17:00"/>
  <data key="dispatchdate" value="2026-03-10 11:20:00"/>
  <data key="preemptdate" value="2026-03-10 11:20:00"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="8"/>
  <data key="totalgpus" value="1"/>
  <data key="totalmemory" value="32768"/>
  <data key="nodelist" value="gpu-a100-05"/>
  <data key="alloc" value="gpu-a100-05/16-23/2"/>
  <data key="alloc_memory" value="32768"/>
  <data key="alloc_gres" value="gpu:a100:1(IDX:2)"/>
 </info>
 <info oid="j4109" type="short">
  <data key="step" value="4109"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4109"/>
  <data key="name" value="dft-relax"/>
  <data key="owner" value="bob"/>
  <data key="group" value="chem"/>
  <data key="account" value="chem"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="11237"/>
  <data key="wall" value="86400"/>
  <data key="queuedate" value="2026-03-10 11:37:00"/>
  <data key="dispatchdate" value="2026-03-10 11:40:00"/>
  <data key="preemptdate" value="2026-03-10 11:40:00"/>
  <data key="nodes" value="2"/>
  <data key="totalcores" value="64"/>
  <data key="totalmemory" value="262144"/>
  <data key="nodelist" value="node[31-32]"/>
  <data key="alloc" value="node[31-32]/0-31/"/>
  <data key="alloc_memory" value="131072"/>
  <data key="held_licenses" value="dft:2"/>
  <data key="options" value="exclusive"/>
 </info>
 <info oid="j4110" type="short">
  <data key="step" value="4110+0"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4110"/>
  <data key="het_id" value="4110"/>
  <data key="het_offset" value="0"/>
  <data key="name" value="coupled"/>
  <data key="owner" value="alice"/>
  <data key="group" value="climate"/>
  <data key="account" value="climate"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="11230"/>
  <data key="wall" value="43200"/>
  <data key="queuedate" value="2026-03-10 12:22:00"/>
  <data key="dispatchdate" value="2026-03-10 12:25:00"/>
  <data key="preemptdate" value="2026-03-10 12:25:00"/>
  <data key="nodes" value="2"/>
  <data key="totalcores" value="48"/>
  <data key="totalmemory" value="196608"/>
  <data key="nodelist" value="node[11-12]"/>
  <data key="alloc" value="node[11-12]/0-23/"/>
  <data key="alloc_memory" value="98304"/>
  <data key="options" value="exclusive"/>
 </info>
 <info oid="j4111" type="short">
  <data key="step" value="4110+1"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4111"/>
  <data key="het_id" value="4110"/>
  <data key="het_offset" value="1"/>
  <data key="name" value="coupled"/>
  <data key="owner" value="alice"/>
  <data key="group" value="climate"/>
  <data key="account" value="climate"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="gpu"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="11223"/>
  <data key="wall" value="43200"/>
  <data key="queuedate" value="2026-03-10 12:22:00"/>
  <data key="dispatchdate" value="2026-03-10 12:25:00"/>
  <data key="preemptdate" value="2026-03-10 12:25:00"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="32"/>
  <data key="totalgpus" value="4"/>
  <data key="totalmemory" value="131072"/>
  <data key="nodelist" value="gpu-a100-07"/>
  <data key="alloc" value="gpu-a100-07/0-31/0-3"/>
  <data key="alloc_memory" value="131072"/>
  <data key="alloc_gres" value="gpu:a100:4(IDX:0-3)"/>
  <data key="options" value="exclusive"/>
 </info>
 <info oid="j4112" type="short">
  <data key="step" value="4112"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4112"/>
  <data key="name" value="variants"/>
  <data key="owner" value="erin"/>
  <data key="group" value="bio"/>
  <data key="account" value="bio"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="himem"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="11216"/>
  <data key="wall" value="86400"/>
  <data key="queuedate" value="2026-03-10 12:51:00"/>
  <data key="dispatchdate" value="2026-03-10 12:54:00"/>
  <data key="preemptdate" value="2026-03-10 12:54:00"/>
  <data key="nodes" value="2"/>
  <data key="totalcores" value="128"/>
  <data key="totalmemory" value="524288"/>
  <data key="nodelist" value="himem[4-5]"/>
  <data key="alloc" value="himem[4-5]/0-63/"/>
  <data key="alloc_memory" value="262144"/>
  <data key="options" value="exclusive"/>
 </info>
 <info oid="j4113" type="short">
  <data key="step" value="4113"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4113"/>
  <data key="name" value="nowcast"/>
  <data key="owner" value="grace"/>
  <data key="group" value="weather"/>
  <data key="account" value="weather"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="urgent"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="89209"/>
  <data key="wall" value="7200"/>
  <data key="queuedate" value="2026-03-10 13:45:00"/>
  <data key="dispatchdate" value="2026-03-10 13:48:00"/>
  <data key="preemptdate" value="2026-03-10 13:48:00"/>
  <data key="nodes" value="2"/>
  <data key="totalcores" value="48"/>
  <data key="totalmemory" value="196608"/>
  <data key="nodelist" value="node[25-26]"/>
  <data key="alloc" value="node[25-26]/0-23/"/>
  <data key="alloc_memory" value="98304"/>
  <data key="options" value="exclusive"/>
 </info>
 <info oid="j4114" type="short">
  <data key="step" value="4114"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4114"/>
  <data key="name" value="render"/>
  <data key="owner" value="frank"/>
  <data key="group" value="cfd"/>
  <data key="account" value="cfd"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="gpu"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="11202"/>
  <data key="wall" value="14400"/>
  <data key="queuedate" value="2026-03-10 13:49:00"/>
  <data key="dispatchdate" value="2026-03-10 13:52:00"/>
  <data key="preemptdate" value="2026-03-10 13:52:00"/>
  <data key="nodes" value="2"/>
  <data key="totalcores" value="48"/>
  <data key="totalgpus" value="6"/>
  <data key="totalmemory" value="196608"/>
  <data key="nodelist" value="gpu-a100-[09-10]"/>
  <data key="alloc" value="gpu-a100-[09-10]/0-23/0-2"/>
  <data key="alloc_memory" value="98304"/>
  <data key="alloc_gres" value="gpu:a100_80gb:3(IDX:0-2)"/>
 </info>
 <info oid="j4115" type="short">
  <data key="step" value="4115_[7-20%6]"/>
  <data key="status" value="SUBMITTED"/>
  <data key="id" value="4115"/>
  <data key="array_id" value="4115"/>
  <data key="array_tasks" value="7-20%6"/>
  <data key="name" value="sweep"/>
  <data key="owner" value="dave"/>
  <data key="group" value="physics"/>
  <data key="account" value="physics"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="PENDING"/>
  <data key="reason" value="JobArrayTaskLimit"/>
  <data key="priority" value="11195"/>
  <data key="wall" value="14400"/>
  <data key="queuedate" value="2026-03-10 13:57:00"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="8"/>
  <data key="min_nodes" value="1"/>
  <data key="max_nodes" value="1"/>
  <data key="tasks" value="8"/>
  <data key="tasks_per_node" value="8"/>
  <data key="cpus_per_node" value="8"/>
  <data key="mem_per_cpu" value="4096"/>
 </info>
 <info oid="j4116" type="short">
  <data key="step" value="4115_1"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4116"/>
  <data key="array_id" value="4115"/>
  <data key="array_tasks" value="1"/>
  <data key="name" value="sweep"/>
  <data key="owner" value="dave"/>
  <data key="group" value="physics"/>
  <data key="account" value="physics"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="11188"/>
  <data key="wall" value="14400"/>
  <data key="queuedate" value="2026-03-10 13:57:00"/>
  <data key="dispatchdate" value="2026-03-10 14:00:00"/>
  <data key="preemptdate" value="2026-03-10 14:00:00"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="8"/>
  <data key="totalmemory" value="32768"/>
  <data key="nodelist" value="node14"/>
  <data key="alloc" value="node14/0-7/"/>
  <data key="alloc_memory" value="32768"/>
 </info>
 <info oid="j4117" type="short">
  <data key="step" value="4115_2"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4117"/>
  <data key="array_id" value="4115"/>
  <data key="array_tasks" value="2"/>
  <data key="name" value="sweep"/>
  <data key="owner" value="dave"/>
  <data key="group" value="physics"/>
  <data key="account" value="physics"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="11181"/>
  <data key="wall" value="14400"/>
  <data key="queuedate" value="2026-03-10 13:57:00"/>
  <data key="dispatchdate" value="2026-03-10 14:00:00"/>
  <data key="preemptdate" value="2026-03-10 14:00:00"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="8"/>
  <data key="totalmemory" value="32768"/>
  <data key="nodelist" value="node14"/>
  <data key="alloc" value="node14/8-15/"/>
  <data key="alloc_memory" value="32768"/>
 </info>
 <info oid="j4118" type="short">
  <data key="step" value="4115_3"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4118"/>
  <data key="array_id" value="4115"/>
  <data key="array_tasks" value="3"/>
  <data key="name" value="sweep"/>
  <data key="owner" value="dave"/>
  <data key="group" value="physics"/>
  <data key="account" value="physics"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="11174"/>
  <data key="wall" value="14400"/>
  <data key="queuedate" value="2026-03-10 13:57:00"/>
  <data key="dispatchdate" value="2026-03-10 14:00:00"/>
  <data key="preemptdate" value="2026-03-10 14:00:00"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="8"/>
  <data key="totalmemory" value="32768"/>
  <data key="nodelist" value="node14"/>
  <data key="alloc" value="node14/16-23/"/>
  <data key="alloc_memory" value="32768"/>
 </info>
 <info oid="j4119" type="short">
  <data key="step" value="4115_4"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4119"/>
  <data key="array_id" value="4115"/>
  <data key="array_tasks" value="4"/>
  <data key="name" value="sweep"/>
  <data key="owner" value="dave"/>
  <data key="group" value="physics"/>
  <data key="account" value="physics"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="11167"/>
  <data key="wall" value="14400"/>
  <data key="queuedate" value="2026-03-10 13:59:00"/>
  <data key="dispatchdate" value="2026-03-10 14:02:00"/>
  <data key="preemptdate" value="2026-03-10 14:02:00"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="8"/>
  <data key="totalmemory" value="32768"/>
  <data key="nodelist" value="node15"/>
  <data key="alloc" value="node15/0-7/"/>
  <data key="alloc_memory" value="32768"/>
 </info>
 <info oid="j4120" type="short">
  <data key="step" value="4115_5"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4120"/>
  <data key="array_id" value="4115"/>
  <data key="array_tasks" value="5"/>
  <data key="name" value="sweep"/>
  <data key="owner" value="dave"/>
  <data key="group" value="physics"/>
  <data key="account" value="physics"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="11160"/>
  <data key="wall" value="14400"/>
  <data key="queuedate" value="2026-03-10 14:06:00"/>
  <data key="dispatchdate" value="2026-03-10 14:09:00"/>
  <data key="preemptdate" value="2026-03-10 14:09:00"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="8"/>
  <data key="totalmemory" value="32768"/>
  <data key="nodelist" value="node15"/>
  <data key="alloc" value="node15/8-15/"/>
  <data key="alloc_memory" value="32768"/>
 </info>
 <info oid="j4121" type="short">
  <data key="step" value="4115_6"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4121"/>
  <data key="array_id" value="4115"/>
  <data key="array_tasks" value="6"/>
  <data key="name" value="sweep"/>
  <data key="owner" value="dave"/>
  <data key="group" value="physics"/>
  <data key="account" value="physics"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="11153"/>
  <data key="wall" value="14400"/>
  <data key="queuedate" value="2026-03-10 14:15:00"/>
  <data key="dispatchdate" value="2026-03-10 14:18:00"/>
  <data key="preemptdate" value="2026-03-10 14:18:00"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="8"/>
  <data key="totalmemory" value="32768"/>
  <data key="nodelist" value="node34"/>
  <data key="alloc" value="node34/0-7/"/>
  <data key="alloc_memory" value="32768"/>
 </info>
 <info oid="j4122" type="short">
  <data key="step" value="4122"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4122"/>
  <data key="name" value="notebook"/>
  <data key="owner" value="carol"/>
  <data key="group" value="ml"/>
  <data key="account" value="ml"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="gpu"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="11146"/>
  <data key="wall" value="28800"/>
  <data key="queuedate" value="2026-03-10 14:09:00"/>
  <data key="dispatchdate" value="2026-03-10 14:12:00"/>
  <data key="preemptdate" value="2026-03-10 14:12:00"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="4"/>
  <data key="totalgpus" value="1"/>
  <data key="totalmemory" value="446464"/>
  <data key="nodelist" value="gpu-a100-06"/>
  <data key="alloc" value="gpu-a100-06/16-19/2"/>
  <data key="alloc_memory" value="446464"/>
  <data key="alloc_gres" value="gpu:a100:1(IDX:2)"/>
 </info>
 <info oid="j4123" type="short">
  <data key="step" value="4123"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4123"/>
  <data key="name" value="align"/>
  <data key="owner" value="erin"/>
  <data key="group" value="bio"/>
  <data key="account" value="bio"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="11139"/>
  <data key="wall" value="21600"/>
  <data key="queuedate" value="2026-03-10 14:18:00"/>
  <data key="dispatchdate" value="2026-03-10 14:21:00"/>
  <data key="preemptdate" value="2026-03-10 14:21:00"/>
  <data key="nodes" value="2"/>
  <data key="totalcores" value="40"/>
  <data key="totalmemory" value="163840"/>
  <data key="nodelist" value="node[34-35]"/>
  <data key="alloc" value="node34/8-27/ node35/0-19/"/>
  <data key="alloc_memory" value="81920"/>
 </info>
 <info oid="j4124" type="short">
  <data key="step" value="4124"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4124"/>
  <data key="name" value="stats"/>
  <data key="owner" value="erin"/>
  <data key="group" value="bio"/>
  <data key="account" value="bio"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="himem"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="11132"/>
  <data key="wall" value="7200"/>
  <data key="queuedate" value="2026-03-10 14:20:00"/>
  <data key="dispatchdate" value="2026-03-10 14:23:00"/>
  <data key="preemptdate" value="2026-03-10 14:23:00"/>
  <data key="nodes" value="2"/>
  <data key="totalcores" value="24"/>
  <data key="totalmemory" value="98304"/>
  <data key="nodelist" value="himem[3,6]"/>
  <data key="alloc" value="himem3/48-59/ himem6/0-11/"/>
  <data key="alloc_memory" value="49152"/>
 </info>
 <info oid="j4125" type="short">
  <data key="step" value="4125"/>
  <data key="status" value="SUBMITTED"/>
  <data key="id" value="4125"/>
  <data key="name" value="turbine"/>
  <data key="owner" value="frank"/>
  <data key="group" value="cfd"/>
  <data key="account" value="cfd"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="PENDING"/>
  <data key="reason" value="Resources"/>
  <data key="priority" value="11125"/>
  <data key="wall" value="86400"/>
  <data key="queuedate" value="2026-03-10 14:24:00"/>
  <data key="expecteddate" value="2026-03-11 17:30:00"/>
  <data key="planned_nodes" value="node[1-6,8-15,17-22]"/>
  <data key="nodes" value="20"/>
  <data key="totalcores" value="480"/>
  <data key="min_nodes" value="20"/>
  <data key="max_nodes" value="20"/>
  <data key="tasks" value="480"/>
  <data key="tasks_per_node" value="24"/>
  <data key="cpus_per_node" value="24"/>
  <data key="mem_per_cpu" value="4096"/>
 </info>
 <info oid="j4126" type="short">
  <data key="step" value="4126"/>
  <data key="status" value="SUBMITTED"/>
  <data key="id" value="4126"/>
  <data key="name" value="ocean-post"/>
  <data key="owner" value="alice"/>
  <data key="group" value="climate"/>
  <data key="account" value="climate"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="PENDING"/>
  <data key="reason" value="Dependency"/>
  <data key="priority" value="11118"/>
  <data key="wall" value="3600"/>
  <data key="queuedate" value="2026-03-10 14:25:00"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="4"/>
  <data key="dependency" value="afterok:4102(unfulfilled)"/>
  <data key="min_nodes" value="1"/>
  <data key="max_nodes" value="1"/>
  <data key="tasks" value="4"/>
  <data key="tasks_per_node" value="4"/>
  <data key="cpus_per_node" value="4"/>
  <data key="mem_per_cpu" value="4096"/>
 </info>
 <info oid="j4127" type="short">
  <data key="step" value="4127"/>
  <data key="status" value="SUBMITTED"/>
  <data key="id" value="4127"/>
  <data key="name" value="ablation"/>
  <data key="owner" value="carol"/>
  <data key="group" value="ml"/>
  <data key="account" value="ml"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="gpu"/>
  <data key="state" value="PENDING"/>
  <data key="reason" value="Resources"/>
  <data key="priority" value="11111"/>
  <data key="wall" value="86400"/>
  <data key="queuedate" value="2026-03-10 14:26:00"/>
  <data key="expecteddate" value="2026-03-11 10:15:00"/>
  <data key="planned_nodes" value="gpu-a100-[05-10]"/>
  <data key="nodes" value="6"/>
  <data key="totalcores" value="192"/>
  <data key="totalgpus" value="24"/>
  <data key="min_nodes" value="6"/>
  <data key="max_nodes" value="6"/>
  <data key="tasks" value="192"/>
  <data key="tasks_per_node" value="32"/>
  <data key="cpus_per_node" value="32"/>
  <data key="mem_per_cpu" value="4096"/>
  <data key="gres_per_node" value="gpu:4"/>
  <data key="max_switches" value="1"/>
  <data key="switch_wait" value="300"/>
 </info>
 <info oid="j4128" type="short">
  <data key="step" value="4128"/>
  <data key="status" value="SUBMITTED"/>
  <data key="id" value="4128"/>
  <data key="name" value="forecast"/>
  <data key="owner" value="grace"/>
  <data key="group" value="weather"/>
  <data key="account" value="weather"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="urgent"/>
  <data key="state" value="PENDING"/>
  <data key="priority" value="89104"/>
  <data key="wall" value="10800"/>
  <data key="queuedate" value="2026-03-10 14:30:00"/>
  <data key="nodes" value="8"/>
  <data key="totalcores" value="192"/>
  <data key="min_nodes" value="8"/>
  <data key="max_nodes" value="8"/>
  <data key="tasks" value="192"/>
  <data key="tasks_per_node" value="24"/>
  <data key="cpus_per_node" value="24"/>
  <data key="mem_per_cpu" value="4096"/>
 </info>
 <info oid="j4129" type="short">
  <data key="step" value="4129"/>
  <data key="status" value="SUBMITTED"/>
  <data key="id" value="4129"/>
  <data key="name" value="eval"/>
  <data key="owner" value="carol"/>
  <data key="group" value="ml"/>
  <data key="account" value="ml"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="gpu"/>
  <data key="state" value="PENDING"/>
  <data key="reason" value="Priority"/>
  <data key="priority" value="11104"/>
  <data key="wall" value="7200"/>
  <data key="queuedate" value="2026-03-10 14:29:30"/>
  <data key="expecteddate" value="2026-03-10 17:52:00"/>
  <data key="planned_nodes" value="gpu-a100-[09,11]"/>
  <data key="nodes" value="2"/>
  <data key="totalcores" value="16"/>
  <data key="totalgpus" value="4"/>
  <data key="min_nodes" value="2"/>
  <data key="max_nodes" value="2"/>
  <data key="tasks" value="16"/>
  <data key="tasks_per_node" value="8"/>
  <data key="cpus_per_node" value="8"/>
  <data key="mem_per_cpu" value="4096"/>
  <data key="gres_per_node" value="gpu:a100_80gb:2"/>
 </info>
 <info oid="p-batch" type="short">
  <data key="partition" value="batch"/>
  <data key="state" value="UP"/>
  <data key="nodelist" value="node[1-40]"/>
  <data key="preempt_mode" value="REQUEUE"/>
  <data key="tier" value="1"/>
  <data key="grace" value="0"/>
  <data key="flags" value="default"/>
  <data key="max_time" value="172800"/>
  <data key="default_mem_per_cpu" value="4096"/>
  <data key="job_factor" value="1"/>
 </info>
 <info oid="p-gpu" type="short">
  <data key="partition" value="gpu"/>
  <data key="state" value="UP"/>
  <data key="nodelist" value="gpu-a100-[01-12]"/>
  <data key="preempt_mode" value="REQUEUE"/>
  <data key="tier" value="1"/>
  <data key="grace" value="0"/>
  <data key="max_time" value="172800"/>
  <data key="default_mem_per_cpu" value="4096"/>
  <data key="job_factor" value="1"/>
 </info>
 <info oid="p-himem" type="short">
  <data key="partition" value="himem"/>
  <data key="state" value="UP"/>
  <data key="nodelist" value="himem[1-8]"/>
  <data key="preempt_mode" value="OFF"/>
  <data key="tier" value="1"/>
  <data key="grace" value="0"/>
  <data key="max_time" value="259200"/>
  <data key="default_mem_per_cpu" value="4096"/>
  <data key="job_factor" value="1"/>
 </info>
 <info oid="p-urgent" type="short">
  <data key="partition" value="urgent"/>
  <data key="state" value="UP"/>
  <data key="nodelist" value="node[1-40]"/>
  <data key="preempt_mode" value="OFF"/>
  <data key="tier" value="10"/>
  <data key="grace" value="0"/>
  <data key="max_time" value="21600"/>
  <data key="default_mem_per_cpu" value="4096"/>
  <data key="allow_accounts" value="weather"/>
  <data key="job_factor" value="1"/>
 </info>
 <info oid="r-bios" type="short">
  <data key="reservation" value="bios"/>
  <data key="state" value="ACTIVE"/>
  <data key="startdate" value="2026-03-10 08:00:00"/>
  <data key="enddate" value="2026-03-10 18:00:00"/>
  <data key="nodelist" value="himem8"/>
  <data key="flags" value="MAINT,SPEC_NODES"/>
  <data key="users" value="root"/>
 </info>
 <info oid="r-course" type="short">
  <data key="reservation" value="course"/>
  <data key="state" value="ACTIVE"/>
  <data key="startdate" value="2026-03-10 09:00:00"/>
  <data key="enddate" value="2026-03-10 17:00:00"/>
  <data key="nodelist" value="node[29-30]"/>
  <data key="flags" value="SPEC_NODES"/>
  <data key="accounts" value="teaching"/>
 </info>
 <info oid="l-dft" type="short">
  <data key="license" value="dft"/>
  <data key="total" value="4"/>
  <data key="used" value="2"/>
  <data key="reserved" value="0"/>
 </info>
 <info oid="s-leaf1" type="short">
  <data key="switch" value="leaf1"/>
  <data key="nodelist" value="gpu-a100-[01-12]"/>
 </info>
 <info oid="s-leaf2" type="short">
  <data key="switch" value="leaf2"/>
  <data key="nodelist" value="himem[1-8]"/>
 </info>
 <info oid="s-leaf3" type="short">
  <data key="switch" value="leaf3"/>
  <data key="nodelist" value="node[1-10]"/>
 </info>
 <info oid="s-leaf4" type="short">
  <data key="switch" value="leaf4"/>
  <data key="nodelist" value="node[11-20]"/>
 </info>
 <info oid="s-leaf5" type="short">
  <data key="switch" value="leaf5"/>
  <data key="nodelist" value="node[21-30]"/>
 </info>
 <info oid="s-leaf6" type="short">
  <data key="switch" value="leaf6"/>
  <data key="nodelist" value="node[31-40]"/>
 </info>
 <info oid="s-spine" type="short">
  <data key="switch" value="spine"/>
  <data key="switches" value="leaf[1-6]"/>
 </info>
 <info oid="m-bio" type="short">
  <data key="association" value="bio"/>
  <data key="account" value="bio"/>
  <data key="parent" value="root"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="grp_tres" value="cpu=368"/>
  <data key="used_jobs" value="4"/>
  <data key="used_jobs_accrue" value="0"/>
  <data key="used_submit_jobs" value="4"/>
  <data key="used_tres" value="cpu=320"/>
 </info>
 <info oid="m-bio_2Ferin" type="short">
  <data key="association" value="bio/erin"/>
  <data key="account" value="bio"/>
  <data key="user" value="erin"/>
  <data key="flags" value="default"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="fairshare" value="140000"/>
  <data key="used_jobs" value="4"/>
  <data key="used_jobs_accrue" value="0"/>
  <data key="used_submit_jobs" value="4"/>
  <data key="unknown" value="qos,exact_fairshare"/>
 </info>
 <info oid="m-cfd" type="short">
  <data key="association" value="cfd"/>
  <data key="account" value="cfd"/>
  <data key="parent" value="root"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="used_jobs" value="2"/>
  <data key="used_jobs_accrue" value="1"/>
  <data key="used_submit_jobs" value="3"/>
 </info>
 <info oid="m-cfd_2Ffrank" type="short">
  <data key="association" value="cfd/frank"/>
  <data key="account" value="cfd"/>
  <data key="user" value="frank"/>
  <data key="flags" value="default"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="fairshare" value="710000"/>
  <data key="used_jobs" value="2"/>
  <data key="used_jobs_accrue" value="1"/>
  <data key="used_submit_jobs" value="3"/>
  <data key="unknown" value="qos,exact_fairshare"/>
 </info>
 <info oid="m-chem" type="short">
  <data key="association" value="chem"/>
  <data key="account" value="chem"/>
  <data key="parent" value="root"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="used_jobs" value="3"/>
  <data key="used_jobs_accrue" value="0"/>
  <data key="used_submit_jobs" value="3"/>
 </info>
 <info oid="m-chem_2Fbob" type="short">
  <data key="association" value="chem/bob"/>
  <data key="account" value="chem"/>
  <data key="user" value="bob"/>
  <data key="flags" value="default"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="fairshare" value="860000"/>
  <data key="used_jobs" value="3"/>
  <data key="used_jobs_accrue" value="0"/>
  <data key="used_submit_jobs" value="3"/>
  <data key="unknown" value="qos,exact_fairshare"/>
 </info>
 <info oid="m-climate" type="short">
  <data key="association" value="climate"/>
  <data key="account" value="climate"/>
  <data key="parent" value="root"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="used_jobs" value="3"/>
  <data key="used_jobs_accrue" value="0"/>
  <data key="used_submit_jobs" value="4"/>
 </info>
 <info oid="m-climate_2Falice" type="short">
  <data key="association" value="climate/alice"/>
  <data key="account" value="climate"/>
  <data key="user" value="alice"/>
  <data key="flags" value="default"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="fairshare" value="290000"/>
  <data key="used_jobs" value="3"/>
  <data key="used_jobs_accrue" value="0"/>
  <data key="used_submit_jobs" value="4"/>
  <data key="unknown" value="qos,exact_fairshare"/>
 </info>
 <info oid="m-ml" type="short">
  <data key="association" value="ml"/>
  <data key="account" value="ml"/>
  <data key="parent" value="root"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="grp_tres" value="gres/gpu=48"/>
  <data key="used_jobs" value="3"/>
  <data key="used_jobs_accrue" value="2"/>
  <data key="used_submit_jobs" value="5"/>
  <data key="used_tres" value="gres/gpu=18"/>
 </info>
 <info oid="m-ml_2Fcarol" type="short">
  <data key="association" value="ml/carol"/>
  <data key="account" value="ml"/>
  <data key="user" value="carol"/>
  <data key="flags" value="default"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="fairshare" value="570000"/>
  <data key="used_jobs" value="3"/>
  <data key="used_jobs_accrue" value="2"/>
  <data key="used_submit_jobs" value="5"/>
  <data key="unknown" value="qos,exact_fairshare"/>
 </info>
 <info oid="m-physics" type="short">
  <data key="association" value="physics"/>
  <data key="account" value="physics"/>
  <data key="parent" value="root"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="used_jobs" value="7"/>
  <data key="used_jobs_accrue" value="14"/>
  <data key="used_submit_jobs" value="21"/>
 </info>
 <info oid="m-physics_2Fdave" type="short">
  <data key="association" value="physics/dave"/>
  <data key="account" value="physics"/>
  <data key="user" value="dave"/>
  <data key="flags" value="default"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="fairshare" value="430000"/>
  <data key="used_jobs" value="7"/>
  <data key="used_jobs_accrue" value="14"/>
  <data key="used_submit_jobs" value="21"/>
  <data key="unknown" value="qos,exact_fairshare"/>
 </info>
 <info oid="m-root" type="short">
  <data key="association" value="root"/>
  <data key="account" value="root"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="used_jobs" value="23"/>
  <data key="used_jobs_accrue" value="18"/>
  <data key="used_submit_jobs" value="42"/>
 </info>
 <info oid="m-weather" type="short">
  <data key="association" value="weather"/>
  <data key="account" value="weather"/>
  <data key="parent" value="root"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="1"/>
  <data key="used_submit_jobs" value="2"/>
 </info>
 <info oid="m-weather_2Fgrace" type="short">
  <data key="association" value="weather/grace"/>
  <data key="account" value="weather"/>
  <data key="user" value="grace"/>
  <data key="flags" value="default"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="fairshare" value="1000000"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="1"/>
  <data key="used_submit_jobs" value="2"/>
  <data key="unknown" value="qos,exact_fairshare"/>
 </info>
 <info oid="ql-normal" type="short">
  <data key="qos" value="normal"/>
  <data key="priority" value="0"/>
  <data key="max_tres_per_user" value="cpu=768"/>
  <data key="max_wall" value="259200"/>
  <data key="used_jobs" value="23"/>
  <data key="used_jobs_accrue" value="18"/>
  <data key="used_submit_jobs" value="42"/>
  <data key="unknown" value="flags"/>
 </info>
 <info oid="qu-normal_2Fuser_2Falice" type="short">
  <data key="qos_use" value="normal/user/alice"/>
  <data key="qos" value="normal"/>
  <data key="user" value="alice"/>
  <data key="used_jobs" value="3"/>
  <data key="used_jobs_accrue" value="0"/>
  <data key="used_submit_jobs" value="4"/>
  <data key="used_tres" value="cpu=224"/>
 </info>
 <info oid="qu-normal_2Fuser_2Fbob" type="short">
  <data key="qos_use" value="normal/user/bob"/>
  <data key="qos" value="normal"/>
  <data key="user" value="bob"/>
  <data key="used_jobs" value="3"/>
  <data key="used_jobs_accrue" value="0"/>
  <data key="used_submit_jobs" value="3"/>
  <data key="used_tres" value="cpu=144"/>
 </info>
 <info oid="qu-normal_2Fuser_2Fcarol" type="short">
  <data key="qos_use" value="normal/user/carol"/>
  <data key="qos" value="normal"/>
  <data key="user" value="carol"/>
  <data key="used_jobs" value="3"/>
  <data key="used_jobs_accrue" value="2"/>
  <data key="used_submit_jobs" value="5"/>
  <data key="used_tres" value="cpu=140"/>
 </info>
 <info oid="qu-normal_2Fuser_2Fdave" type="short">
  <data key="qos_use" value="normal/user/dave"/>
  <data key="qos" value="normal"/>
  <data key="user" value="dave"/>
  <data key="used_jobs" value="7"/>
  <data key="used_jobs_accrue" value="14"/>
  <data key="used_submit_jobs" value="21"/>
  <data key="used_tres" value="cpu=240"/>
 </info>
 <info oid="qu-normal_2Fuser_2Ferin" type="short">
  <data key="qos_use" value="normal/user/erin"/>
  <data key="qos" value="normal"/>
  <data key="user" value="erin"/>
  <data key="used_jobs" value="4"/>
  <data key="used_jobs_accrue" value="0"/>
  <data key="used_submit_jobs" value="4"/>
  <data key="used_tres" value="cpu=320"/>
 </info>
 <info oid="qu-normal_2Fuser_2Ffrank" type="short">
  <data key="qos_use" value="normal/user/frank"/>
  <data key="qos" value="normal"/>
  <data key="user" value="frank"/>
  <data key="used_jobs" value="2"/>
  <data key="used_jobs_accrue" value="1"/>
  <data key="used_submit_jobs" value="3"/>
  <data key="used_tres" value="cpu=184"/>
 </info>
 <info oid="qu-normal_2Fuser_2Fgrace" type="short">
  <data key="qos_use" value="normal/user/grace"/>
  <data key="qos" value="normal"/>
  <data key="user" value="grace"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="1"/>
  <data key="used_submit_jobs" value="2"/>
  <data key="used_tres" value="cpu=48"/>
 </info>
 <info oid="a4110" type="short">
  <data key="step" value="4110"/>
  <data key="status" value="RUNNING"/>
  <data key="owner" value="alice"/>
 </info>
 <info oid="a4115" type="short">
  <data key="step" value="4115"/>
  <data key="status" value="RUNNING"/>
  <data key="owner" value="dave"/>
 </info>
</information>
<table id="org.eclipse.ptp.rm.lml.ui.ActiveJobsView" title="Active jobs" contenttype="jobs">
 <column id="1" name="step" sort="alpha"/>
 <column id="2" name="owner" sort="alpha"/>
 <column id="3" name="queue" sort="alpha"/>
 <column id="4" name="wall" sort="numeric"/>
 <column id="5" name="queuedate" sort="date"/>
 <column id="6" name="dispatchdate" sort="date"/>
 <column id="7" name="totalcores" sort="numeric"/>
 <column id="8" name="status" sort="alpha"/>
 <column id="9" name="name" sort="alpha"/>
 <column id="10" name="account" sort="alpha"/>
 <column id="11" name="qos" sort="alpha"/>
 <column id="12" name="slurmstate" sort="alpha"/>
 <column id="13" name="reason" sort="alpha"/>
 <column id="14" name="nodes" sort="numeric"/>
 <column id="15" name="nodelist" sort="alpha"/>
 <column id="16" name="totalgpus" sort="numeric"/>
 <column id="17" name="switches" sort="numeric"/>
 <column id="18" name="dependency" sort="alpha"/>
 <row oid="j4101">
  <cell value="4101"/>
  <cell value="erin"/>
  <cell value="himem"/>
  <cell value="259200"/>
  <cell value="2026-03-09 03:17:00"/>
  <cell value="2026-03-09 03:20:00"/>
  <cell value="128"/>
  <cell value="RUNNING"/>
  <cell value="assembly"/>
  <cell value="bio"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="2"/>
  <cell value="himem[1-2]"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="?"/>
 </row>
 <row oid="j4102">
  <cell value="4102"/>
  <cell value="alice"/>
  <cell value="batch"/>
  <cell value="172800"/>
  <cell value="2026-03-09 17:27:00"/>
  <cell value="2026-03-09 17:30:00"/>
  <cell value="144"/>
  <cell value="RUNNING"/>
  <cell value="ocean"/>
  <cell value="climate"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="6"/>
  <cell value="node[1-6]"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="?"/>
 </row>
 <row oid="j4103">
  <cell value="4103"/>
  <cell value="carol"/>
  <cell value="gpu"/>
  <cell value="172800"/>
  <cell value="2026-03-09 23:22:00"/>
  <cell value="2026-03-09 23:25:00"/>
  <cell value="128"/>
  <cell value="RUNNING"/>
  <cell value="pretrain"/>
  <cell value="ml"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="4"/>
  <cell value="gpu-a100-[01-04]"/>
  <cell value="16"/>
  <cell value="1"/>
  <cell value="?"/>
 </row>
 <row oid="j4104">
  <cell value="4104"/>
  <cell value="dave"/>
  <cell value="batch"/>
  <cell value="86400"/>
  <cell value="2026-03-10 04:17:00"/>
  <cell value="2026-03-10 04:20:00"/>
  <cell value="192"/>
  <cell value="RUNNING"/>
  <cell value="lattice"/>
  <cell value="physics"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="8"/>
  <cell value="node[17-24]"/>
  <cell value="?"/>
  <cell value="2"/>
  <cell value="?"/>
 </row>
 <row oid="j4105">
  <cell value="4105"/>
  <cell value="frank"/>
  <cell value="batch"/>
  <cell value="43200"/>
  <cell value="2026-03-10 08:47:00"/>
  <cell value="2026-03-10 08:50:00"/>
  <cell value="136"/>
  <cell value="RUNNING"/>
  <cell value="wing-mesh"/>
  <cell value="cfd"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="5"/>
  <cell value="node[8,13,27,33,38]"/>
  <cell value="?"/>
  <cell value="4"/>
  <cell value="?"/>
 </row>
 <row oid="j4106">
  <cell value="4106"/>
  <cell value="bob"/>
  <cell value="himem"/>
  <cell value="172800"/>
  <cell value="2026-03-10 09:27:00"/>
  <cell value="2026-03-10 09:30:00"/>
  <cell value="48"/>
  <cell value="RUNNING"/>
  <cell value="ccsd"/>
  <cell value="chem"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="himem3"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="?"/>
 </row>
 <row oid="j4107">
  <cell value="4107"/>
  <cell value="bob"/>
  <cell value="gpu"/>
  <cell value="86400"/>
  <cell value="2026-03-10 10:12:00"/>
  <cell value="2026-03-10 10:15:00"/>
  <cell value="32"/>
  <cell value="RUNNING"/>
  <cell value="md-water"/>
  <cell value="chem"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="2"/>
  <cell value="gpu-a100-[05-06]"/>
  <cell value="4"/>
  <cell value="1"/>
  <cell value="?"/>
 </row>
 <row oid="j4108">
  <cell value="4108"/>
  <cell value="carol"/>
  <cell value="gpu"/>
  <cell value="28800"/>
  <cell value="2026-03-10 11:17:00"/>
  <cell value="2026-03-10 11:20:00"/>
  <cell value="8"/>
  <cell value="RUNNING"/>
  <cell value="finetune"/>
  <cell value="ml"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="gpu-a100-05"/>
  <cell value="1"/>
  <cell value="1"/>
  <cell value="?"/>
 </row>
 <row oid="j4109">
  <cell value="4109"/>
  <cell value="bob"/>
  <cell value="batch"/>
  <cell value="86400"/>
  <cell value="2026-03-10 11:37:00"/>
  <cell value="2026-03-10 11:40:00"/>
  <cell value="64"/>
  <cell value="RUNNING"/>
  <cell value="dft-relax"/>
  <cell value="chem"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="2"/>
  <cell value="node[31-32]"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="?"/>
 </row>
 <row oid="j4110">
  <cell value="4110+0"/>
  <cell value="alice"/>
  <cell value="batch"/>
  <cell value="43200"/>
  <cell value="2026-03-10 12:22:00"/>
  <cell value="2026-03-10 12:25:00"/>
  <cell value="48"/>
  <cell value="RUNNING"/>
  <cell value="coupled"/>
  <cell value="climate"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="2"/>
  <cell value="node[11-12]"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="?"/>
 </row>
 <row oid="j4111">
  <cell value="4110+1"/>
  <cell value="alice"/>
  <cell value="gpu"/>
  <cell value="43200"/>
  <cell value="2026-03-10 12:22:00"/>
  <cell value="2026-03-10 12:25:00"/>
  <cell value="32"/>
  <cell value="RUNNING"/>
  <cell value="coupled"/>
  <cell value="climate"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="gpu-a100-07"/>
  <cell value="4"/>
  <cell value="1"/>
  <cell value="?"/>
 </row>
 <row oid="j4112">
  <cell value="4112"/>
  <cell value="erin"/>
  <cell value="himem"/>
  <cell value="86400"/>
  <cell value="2026-03-10 12:51:00"/>
  <cell value="2026-03-10 12:54:00"/>
  <cell value="128"/>
  <cell value="RUNNING"/>
  <cell value="variants"/>
  <cell value="bio"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="2"/>
  <cell value="himem[4-5]"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="?"/>
 </row>
 <row oid="j4113">
  <cell value="4113"/>
  <cell value="grace"/>
  <cell value="urgent"/>
  <cell value="7200"/>
  <cell value="2026-03-10 13:45:00"/>
  <cell value="2026-03-10 13:48:00"/>
  <cell value="48"/>
  <cell value="RUNNING"/>
  <cell value="nowcast"/>
  <cell value="weather"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="2"/>
  <cell value="node[25-26]"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="?"/>
 </row>
 <row oid="j4114">
  <cell value="4114"/>
  <cell value="frank"/>
  <cell value="gpu"/>
  <cell value="14400"/>
  <cell value="2026-03-10 13:49:00"/>
  <cell value="2026-03-10 13:52:00"/>
  <cell value="48"/>
  <cell value="RUNNING"/>
  <cell value="render"/>
  <cell value="cfd"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="2"/>
  <cell value="gpu-a100-[09-10]"/>
  <cell value="6"/>
  <cell value="1"/>
  <cell value="?"/>
 </row>
 <row oid="j4116">
  <cell value="4115_1"/>
  <cell value="dave"/>
  <cell value="batch"/>
  <cell value="14400"/>
  <cell value="2026-03-10 13:57:00"/>
  <cell value="2026-03-10 14:00:00"/>
  <cell value="8"/>
  <cell value="RUNNING"/>
  <cell value="sweep"/>
  <cell value="physics"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="node14"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="?"/>
 </row>
 <row oid="j4117">
  <cell value="4115_2"/>
  <cell value="dave"/>
  <cell value="batch"/>
  <cell value="14400"/>
  <cell value="2026-03-10 13:57:00"/>
  <cell value="2026-03-10 14:00:00"/>
  <cell value="8"/>
  <cell value="RUNNING"/>
  <cell value="sweep"/>
  <cell value="physics"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="node14"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="?"/>
 </row>
 <row oid="j4118">
  <cell value="4115_3"/>
  <cell value="dave"/>
  <cell value="batch"/>
  <cell value="14400"/>
  <cell value="2026-03-10 13:57:00"/>
  <cell value="2026-03-10 14:00:00"/>
  <cell value="8"/>
  <cell value="RUNNING"/>
  <cell value="sweep"/>
  <cell value="physics"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="node14"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="?"/>
 </row>
 <row oid="j4119">
  <cell value="4115_4"/>
  <cell value="dave"/>
  <cell value="batch"/>
  <cell value="14400"/>
  <cell value="2026-03-10 13:59:00"/>
  <cell value="2026-03-10 14:02:00"/>
  <cell value="8"/>
  <cell value="RUNNING"/>
  <cell value="sweep"/>
  <cell value="physics"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="node15"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="?"/>
 </row>
 <row oid="j4120">
  <cell value="4115_5"/>
  <cell value="dave"/>
  <cell value="batch"/>
  <cell value="14400"/>
  <cell value="2026-03-10 14:06:00"/>
  <cell value="2026-03-10 14:09:00"/>
  <cell value="8"/>
  <cell value="RUNNING"/>
  <cell value="sweep"/>
  <cell value="physics"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="node15"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="?"/>
 </row>
 <row oid="j4121">
  <cell value="4115_6"/>
  <cell value="dave"/>
  <cell value="batch"/>
  <cell value="14400"/>
  <cell value="2026-03-10 14:15:00"/>
  <cell value="2026-03-10 14:18:00"/>
  <cell value="8"/>
  <cell value="RUNNING"/>
  <cell value="sweep"/>
  <cell value="physics"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="node34"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="?"/>
 </row>
 <row oid="j4122">
  <cell value="4122"/>
  <cell value="carol"/>
  <cell value="gpu"/>
  <cell value="28800"/>
  <cell value="2026-03-10 14:09:00"/>
  <cell value="2026-03-10 14:12:00"/>
  <cell value="4"/>
  <cell value="RUNNING"/>
  <cell value="notebook"/>
  <cell value="ml"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="gpu-a100-06"/>
  <cell value="1"/>
  <cell value="1"/>
  <cell value="?"/>
 </row>
 <row oid="j4123">
  <cell value="4123"/>
  <cell value="erin"/>
  <cell value="batch"/>
  <cell value="21600"/>
  <cell value="2026-03-10 14:18:00"/>
  <cell value="2026-03-10 14:21:00"/>
  <cell value="40"/>
  <cell value="RUNNING"/>
  <cell value="align"/>
  <cell value="bio"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="2"/>
  <cell value="node[34-35]"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="?"/>
 </row>
 <row oid="j4124">
  <cell value="4124"/>
  <cell value="erin"/>
  <cell value="himem"/>
  <cell value="7200"/>
  <cell value="2026-03-10 14:20:00"/>
  <cell value="2026-03-10 14:23:00"/>
  <cell value="24"/>
  <cell value="RUNNING"/>
  <cell value="stats"/>
  <cell value="bio"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="2"/>
  <cell value="himem[3,6]"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="?"/>
 </row>
</table>
<table id="org.eclipse.ptp.rm.lml.ui.InactiveJobsView" title="Inactive jobs" contenttype="jobs">
 <column id="1" name="step" sort="alpha"/>
 <column id="2" name="owner" sort="alpha"/>
 <column id="3" name="queue" sort="alpha"/>
 <column id="4" name="wall" sort="numeric"/>
 <column id="5" name="queuedate" sort="date"/>
 <column id="6" name="dispatchdate" sort="date"/>
 <column id="7" name="totalcores" sort="numeric"/>
 <column id="8" name="status" sort="alpha"/>
 <column id="9" name="name" sort="alpha"/>
 <column id="10" name="account" sort="alpha"/>
 <column id="11" name="qos" sort="alpha"/>
 <column id="12" name="slurmstate" sort="alpha"/>
 <column id="13" name="reason" sort="alpha"/>
 <column id="14" name="nodes" sort="numeric"/>
 <column id="15" name="nodelist" sort="alpha"/>
 <column id="16" name="totalgpus" sort="numeric"/>
 <column id="17" name="switches" sort="numeric"/>
 <column id="18" name="dependency" sort="alpha"/>
 <column id="19" name="expecteddate" sort="date"/>
 <row oid="j4115">
  <cell value="4115_[7-20%6]"/>
  <cell value="dave"/>
  <cell value="batch"/>
  <cell value="14400"/>
  <cell value="2026-03-10 13:57:00"/>
  <cell value="?"/>
  <cell value="8"/>
  <cell value="SUBMITTED"/>
  <cell value="sweep"/>
  <cell value="physics"/>
  <cell value="normal"/>
  <cell value="PENDING"/>
  <cell value="JobArrayTaskLimit"/>
  <cell value="1"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
 </row>
 <row oid="j4125">
  <cell value="4125"/>
  <cell value="frank"/>
  <cell value="batch"/>
  <cell value="86400"/>
  <cell value="2026-03-10 14:24:00"/>
  <cell value="?"/>
  <cell value="480"/>
  <cell value="SUBMITTED"/>
  <cell value="turbine"/>
  <cell value="cfd"/>
  <cell value="normal"/>
  <cell value="PENDING"/>
  <cell value="Resources"/>
  <cell value="20"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="2026-03-11 17:30:00"/>
 </row>
 <row oid="j4126">
  <cell value="4126"/>
  <cell value="alice"/>
  <cell value="batch"/>
  <cell value="3600"/>
  <cell value="2026-03-10 14:25:00"/>
  <cell value="?"/>
  <cell value="4"/>
  <cell value="SUBMITTED"/>
  <cell value="ocean-post"/>
  <cell value="climate"/>
  <cell value="normal"/>
  <cell value="PENDING"/>
  <cell value="Dependency"/>
  <cell value="1"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="afterok:4102(unfulfilled)"/>
  <cell value="?"/>
 </row>
 <row oid="j4127">
  <cell value="4127"/>
  <cell value="carol"/>
  <cell value="gpu"/>
  <cell value="86400"/>
  <cell value="2026-03-10 14:26:00"/>
  <cell value="?"/>
  <cell value="192"/>
  <cell value="SUBMITTED"/>
  <cell value="ablation"/>
  <cell value="ml"/>
  <cell value="normal"/>
  <cell value="PENDING"/>
  <cell value="Resources"/>
  <cell value="6"/>
  <cell value="?"/>
  <cell value="24"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="2026-03-11 10:15:00"/>
 </row>
 <row oid="j4128">
  <cell value="4128"/>
  <cell value="grace"/>
  <cell value="urgent"/>
  <cell value="10800"/>
  <cell value="2026-03-10 14:30:00"/>
  <cell value="?"/>
  <cell value="192"/>
  <cell value="SUBMITTED"/>
  <cell value="forecast"/>
  <cell value="weather"/>
  <cell value="normal"/>
  <cell value="PENDING"/>
  <cell value="?"/>
  <cell value="8"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
 </row>
 <row oid="j4129">
  <cell value="4129"/>
  <cell value="carol"/>
  <cell value="gpu"/>
  <cell value="7200"/>
  <cell value="2026-03-10 14:29:30"/>
  <cell value="?"/>
  <cell value="16"/>
  <cell value="SUBMITTED"/>
  <cell value="eval"/>
  <cell value="ml"/>
  <cell value="normal"/>
  <cell value="PENDING"/>
  <cell value="Priority"/>
  <cell value="2"/>
  <cell value="?"/>
  <cell value="4"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="2026-03-10 17:52:00"/>
 </row>
</table>
<nodedisplay id="org.eclipse.ptp.rm.lml.ui.SystemMonitorView" title="demo" description="spine">
 <scheme>
  <el1 min="0" max="0" tagname="switch" map="leaf1/">
   <el2 min="0" max="11" tagname="node" map="gpu-a100-01,gpu-a100-02,gpu-a100-03,gpu-a100-04,gpu-a100-05,gpu-a100-06,gpu-a100-07,gpu-a100-08,gpu-a100-09,gpu-a100-10,gpu-a100-11,gpu-a100-12">
    <el3 min="0" max="31" tagname="core" mask="-c%02d"/>
    <el3 min="32" max="35" tagname="gpu" map="-gpu0,-gpu1,-gpu2,-gpu3"/>
   </el2>
  </el1>
  <el1 min="12" max="12" tagname="switch" map="leaf2/">
   <el2 min="12" max="19" tagname="node" map="himem1,himem2,himem3,himem4,himem5,himem6,himem7,himem8">
    <el3 min="0" max="63" tagname="core" mask="-c%02d"/>
   </el2>
  </el1>
  <el1 min="20" max="20" tagname="switch" map="leaf3/">
   <el2 min="20" max="28" tagname="node" map="node1,node2,node3,node4,node5,node6,node7,node8,node9">
    <el3 min="0" max="23" tagname="core" mask="-c%02d"/>
   </el2>
   <el2 min="29" max="29" tagname="node" map="node10">
    <el3 min="0" max="23" tagname="core" mask="-c%02d"/>
   </el2>
  </el1>
  <el1 min="30" max="30" tagname="switch" map="leaf4/">
   <el2 min="30" max="39" tagname="node" map="node11,node12,node13,node14,node15,node16,node17,node18,node19,node20">
    <el3 min="0" max="23" tagname="core" mask="-c%02d"/>
   </el2>
  </el1>
  <el1 min="40" max="40" tagname="switch" map="leaf5/">
   <el2 min="40" max="49" tagname="node" map="node21,node22,node23,node24,node25,node26,node27,node28,node29,node30">
    <el3 min="0" max="23" tagname="core" mask="-c%02d"/>
   </el2>
  </el1>
  <el1 min="50" max="50" tagname="switch" map="leaf6/">
   <el2 min="50" max="59" tagname="node" map="node31,node32,node33,node34,node35,node36,node37,node38,node39,node40">
    <el3 min="0" max="31" tagname="core" mask="-c%02d"/>
   </el2>
  </el1>
 </scheme>
 <data>
  <el1 min="0" max="0" oid="empty" description="leaf1" status="switch">
   <el2 min="0" max="0" oid="n-gpu-a100-01" name="n-gpu-a100-01" description="32" status="up">
    <el3 min="0" max="31" oid="j4103" status="cpu"/>
    <el3 min="32" max="35" oid="j4103" status="gpu"/>
   </el2>
   <el2 min="1" max="1" oid="n-gpu-a100-02" name="n-gpu-a100-02" description="32" status="up">
    <el3 min="0" max="31" oid="j4103" status="cpu"/>
    <el3 min="32" max="35" oid="j4103" status="gpu"/>
   </el2>
   <el2 min="2" max="2" oid="n-gpu-a100-03" name="n-gpu-a100-03" description="32" status="up">
    <el3 min="0" max="31" oid="j4103" status="cpu"/>
    <el3 min="32" max="35" oid="j4103" status="gpu"/>
   </el2>
   <el2 min="3" max="3" oid="n-gpu-a100-04" name="n-gpu-a100-04" description="32" status="up">
    <el3 min="0" max="31" oid="j4103" status="cpu"/>
    <el3 min="32" max="35" oid="j4103" status="gpu"/>
   </el2>
   <el2 min="4" max="4" oid="n-gpu-a100-05" name="n-gpu-a100-05" description="32" status="up">
    <el3 min="0" max="15" oid="j4107" status="cpu"/>
    <el3 min="16" max="23" oid="j4108" status="cpu"/>
    <el3 min="32" max="33" oid="j4107" status="gpu"/>
    <el3 min="34" max="34" oid="j4108" status="gpu"/>
   </el2>
   <el2 min="5" max="5" oid="n-gpu-a100-06" name="n-gpu-a100-06" description="32" status="up">
    <el3 min="0" max="15" oid="j4107" status="cpu"/>
    <el3 min="16" max="19" oid="j4122" status="cpu"/>
    <el3 min="32" max="33" oid="j4107" status="gpu"/>
    <el3 min="34" max="34" oid="j4122" status="gpu"/>
   </el2>
   <el2 min="6" max="6" oid="n-gpu-a100-07" name="n-gpu-a100-07" description="32" status="up">
    <el3 min="0" max="31" oid="j4111" status="cpu"/>
    <el3 min="32" max="35" oid="j4111" status="gpu"/>
   </el2>
   <el2 min="7" max="7" oid="n-gpu-a100-08" name="n-gpu-a100-08" description="32" status="up">
   </el2>
   <el2 min="8" max="8" oid="n-gpu-a100-09" name="n-gpu-a100-09" description="32" status="up">
    <el3 min="0" max="23" oid="j4114" status="cpu"/>
    <el3 min="32" max="34" oid="j4114" status="gpu"/>
   </el2>
   <el2 min="9" max="9" oid="n-gpu-a100-10" name="n-gpu-a100-10" description="32" status="up">
    <el3 min="0" max="23" oid="j4114" status="cpu"/>
    <el3 min="32" max="34" oid="j4114" status="gpu"/>
   </el2>
   <el2 min="10" max="10" oid="n-gpu-a100-11" name="n-gpu-a100-11" description="32" status="up">
   </el2>
   <el2 min="11" max="11" oid="n-gpu-a100-12" name="n-gpu-a100-12" description="32" status="drained">
   </el2>
  </el1>
  <el1 min="12" max="12" oid="empty" description="leaf2" status="switch">
   <el2 min="12" max="12" oid="n-himem1" name="n-himem1" description="64" status="up">
    <el3 min="0" max="63" oid="j4101" status="cpu"/>
   </el2>
   <el2 min="13" max="13" oid="n-himem2" name="n-himem2" description="64" status="up">
    <el3 min="0" max="63" oid="j4101" status="cpu"/>
   </el2>
   <el2 min="14" max="14" oid="n-himem3" name="n-himem3" description="64" status="up">
    <el3 min="0" max="47" oid="j4106" status="cpu"/>
    <el3 min="48" max="59" oid="j4124" status="cpu"/>
   </el2>
   <el2 min="15" max="15" oid="n-himem4" name="n-himem4" description="64" status="up">
    <el3 min="0" max="63" oid="j4112" status="cpu"/>
   </el2>
   <el2 min="16" max="16" oid="n-himem5" name="n-himem5" description="64" status="up">
    <el3 min="0" max="63" oid="j4112" status="cpu"/>
   </el2>
   <el2 min="17" max="17" oid="n-himem6" name="n-himem6" description="64" status="up">
    <el3 min="0" max="11" oid="j4124" status="cpu"/>
   </el2>
   <el2 min="18" max="18" oid="n-himem7" name="n-himem7" description="64" status="up">
   </el2>
   <el2 min="19" max="19" oid="n-himem8" name="n-himem8" description="64" status="reserved">
   </el2>
  </el1>
  <el1 min="20" max="20" oid="empty" description="leaf3" status="switch">
   <el2 min="20" max="20" oid="n-node1" name="n-node1" description="24" status="up">
    <el3 min="0" max="23" oid="j4102" status="cpu"/>
   </el2>
   <el2 min="21" max="21" oid="n-node2" name="n-node2" description="24" status="up">
    <el3 min="0" max="23" oid="j4102" status="cpu"/>
   </el2>
   <el2 min="22" max="22" oid="n-node3" name="n-node3" description="24" status="up">
    <el3 min="0" max="23" oid="j4102" status="cpu"/>
   </el2>
   <el2 min="23" max="23" oid="n-node4" name="n-node4" description="24" status="up">
    <el3 min="0" max="23" oid="j4102" status="cpu"/>
   </el2>
   <el2 min="24" max="24" oid="n-node5" name="n-node5" description="24" status="up">
    <el3 min="0" max="23" oid="j4102" status="cpu"/>
   </el2>
   <el2 min="25" max="25" oid="n-node6" name="n-node6" description="24" status="up">
    <el3 min="0" max="23" oid="j4102" status="cpu"/>
   </el2>
   <el2 min="26" max="26" oid="n-node7" name="n-node7" description="24" status="down">
   </el2>
   <el2 min="27" max="27" oid="n-node8" name="n-node8" description="24" status="up">
    <el3 min="0" max="23" oid="j4105" status="cpu"/>
   </el2>
   <el2 min="28" max="28" oid="n-node9" name="n-node9" description="24" status="up">
   </el2>
   <el2 min="29" max="29" oid="n-node10" name="n-node10" description="24" status="up">
   </el2>
  </el1>
  <el1 min="30" max="30" oid="empty" description="leaf4" status="switch">
   <el2 min="30" max="30" oid="n-node11" name="n-node11" description="24" status="up">
    <el3 min="0" max="23" oid="j4110" status="cpu"/>
   </el2>
   <el2 min="31" max="31" oid="n-node12" name="n-node12" description="24" status="up">
    <el3 min="0" max="23" oid="j4110" status="cpu"/>
   </el2>
   <el2 min="32" max="32" oid="n-node13" name="n-node13" description="24" status="up">
    <el3 min="0" max="23" oid="j4105" status="cpu"/>
   </el2>
   <el2 min="33" max="33" oid="n-node14" name="n-node14" description="24" status="up">
    <el3 min="0" max="7" oid="j4116" status="cpu"/>
    <el3 min="8" max="15" oid="j4117" status="cpu"/>
    <el3 min="16" max="23" oid="j4118" status="cpu"/>
   </el2>
   <el2 min="34" max="34" oid="n-node15" name="n-node15" description="24" status="up">
    <el3 min="0" max="7" oid="j4119" status="cpu"/>
    <el3 min="8" max="15" oid="j4120" status="cpu"/>
   </el2>
   <el2 min="35" max="35" oid="n-node16" name="n-node16" description="24" status="drained">
   </el2>
   <el2 min="36" max="36" oid="n-node17" name="n-node17" description="24" status="up">
    <el3 min="0" max="23" oid="j4104" status="cpu"/>
   </el2>
   <el2 min="37" max="37" oid="n-node18" name="n-node18" description="24" status="up">
    <el3 min="0" max="23" oid="j4104" status="cpu"/>
   </el2>
   <el2 min="38" max="38" oid="n-node19" name="n-node19" description="24" status="up">
    <el3 min="0" max="23" oid="j4104" status="cpu"/>
   </el2>
   <el2 min="39" max="39" oid="n-node20" name="n-node20" description="24" status="up">
    <el3 min="0" max="23" oid="j4104" status="cpu"/>
   </el2>
  </el1>
  <el1 min="40" max="40" oid="empty" description="leaf5" status="switch">
   <el2 min="40" max="40" oid="n-node21" name="n-node21" description="24" status="up">
    <el3 min="0" max="23" oid="j4104" status="cpu"/>
   </el2>
   <el2 min="41" max="41" oid="n-node22" name="n-node22" description="24" status="up">
    <el3 min="0" max="23" oid="j4104" status="cpu"/>
   </el2>
   <el2 min="42" max="42" oid="n-node23" name="n-node23" description="24" status="up">
    <el3 min="0" max="23" oid="j4104" status="cpu"/>
   </el2>
   <el2 min="43" max="43" oid="n-node24" name="n-node24" description="24" status="draining">
    <el3 min="0" max="23" oid="j4104" status="cpu"/>
   </el2>
   <el2 min="44" max="44" oid="n-node25" name="n-node25" description="24" status="up">
    <el3 min="0" max="23" oid="j4113" status="cpu"/>
   </el2>
   <el2 min="45" max="45" oid="n-node26" name="n-node26" description="24" status="up">
    <el3 min="0" max="23" oid="j4113" status="cpu"/>
   </el2>
   <el2 min="46" max="46" oid="n-node27" name="n-node27" description="24" status="up">
    <el3 min="0" max="23" oid="j4105" status="cpu"/>
   </el2>
   <el2 min="47" max="47" oid="n-node28" name="n-node28" description="24" status="up">
   </el2>
   <el2 min="48" max="48" oid="n-node29" name="n-node29" description="24" status="reserved">
   </el2>
   <el2 min="49" max="49" oid="n-node30" name="n-node30" description="24" status="reserved">
   </el2>
  </el1>
  <el1 min="50" max="50" oid="empty" description="leaf6" status="switch">
   <el2 min="50" max="50" oid="n-node31" name="n-node31" description="32" status="up">
    <el3 min="0" max="31" oid="j4109" status="cpu"/>
   </el2>
   <el2 min="51" max="51" oid="n-node32" name="n-node32" description="32" status="up">
    <el3 min="0" max="31" oid="j4109" status="cpu"/>
   </el2>
   <el2 min="52" max="52" oid="n-node33" name="n-node33" description="32" status="up">
    <el3 min="0" max="31" oid="j4105" status="cpu"/>
   </el2>
   <el2 min="53" max="53" oid="n-node34" name="n-node34" description="32" status="up">
    <el3 min="0" max="7" oid="j4121" status="cpu"/>
    <el3 min="8" max="27" oid="j4123" status="cpu"/>
   </el2>
   <el2 min="54" max="54" oid="n-node35" name="n-node35" description="32" status="up">
    <el3 min="0" max="19" oid="j4123" status="cpu"/>
   </el2>
   <el2 min="55" max="55" oid="n-node36" name="n-node36" description="32" status="up">
   </el2>
   <el2 min="56" max="56" oid="n-node37" name="n-node37" description="32" status="up">
   </el2>
   <el2 min="57" max="57" oid="n-node38" name="n-node38" description="32" status="up">
    <el3 min="0" max="31" oid="j4105" status="cpu"/>
   </el2>
   <el2 min="58" max="58" oid="n-node39" name="n-node39" description="32" status="off">
   </el2>
   <el2 min="59" max="59" oid="n-node40" name="n-node40" description="32" status="off">
   </el2>
  </el1>
 </data>
</nodedisplay>
<nodedisplaylayout id="lml_slurm" gid="org.eclipse.ptp.rm.lml.ui.SystemMonitorView">
 <el0 cols="2" maxlevel="3" hgap="5" vgap="5" border="0">
  <el1 min="0" max="0" cols="4" maxlevel="3" hgap="3" vgap="3" showtitle="true" showfulltitle="false" titlebackground="#C4D7EC" background="#D9DEE3" bordercolor="#445566">
   <el2 min="0" max="10" cols="8" maxlevel="3" showtitle="true" showfulltitle="false" titlebackground="#E8E8E8" background="#C8C8C8" border="0">
    <el3 min="0" max="31" border="0" mouseborder="1"/>
    <el3 min="32" max="35" border="2" mouseborder="3" showtitle="true" showfulltitle="false"/>
   </el2>
   <el2 min="11" max="11" cols="8" maxlevel="3" showtitle="true" showfulltitle="false" titlebackground="#E8E8E8" background="#C8C8C8" border="2" bordercolor="#555555">
    <el3 min="0" max="31" border="0" mouseborder="1"/>
    <el3 min="32" max="35" border="2" mouseborder="3" showtitle="true" showfulltitle="false"/>
   </el2>
  </el1>
  <el1 min="12" max="12" cols="3" maxlevel="3" hgap="3" vgap="3" showtitle="true" showfulltitle="false" titlebackground="#C4D7EC" background="#D9DEE3" bordercolor="#445566">
   <el2 min="12" max="19" cols="8" maxlevel="3" showtitle="true" showfulltitle="false" titlebackground="#E8E8E8" background="#C8C8C8" border="0">
    <el3 min="0" max="63" border="0" mouseborder="1"/>
   </el2>
  </el1>
  <el1 min="20" max="50" cols="4" maxlevel="3" hgap="3" vgap="3" showtitle="true" showfulltitle="false" titlebackground="#C4D7EC" background="#D9DEE3" bordercolor="#445566">
   <el2 min="20" max="25" cols="6" maxlevel="3" showtitle="true" showfulltitle="false" titlebackground="#E8E8E8" background="#C8C8C8" border="0">
    <el3 min="0" max="23" border="0" mouseborder="1"/>
   </el2>
   <el2 min="26" max="26" cols="6" maxlevel="3" showtitle="true" showfulltitle="false" titlebackground="#E8E8E8" background="#C8C8C8" border="2" bordercolor="#A00018">
    <el3 min="0" max="23" border="0" mouseborder="1"/>
   </el2>
   <el2 min="27" max="34" cols="6" maxlevel="3" showtitle="true" showfulltitle="false" titlebackground="#E8E8E8" background="#C8C8C8" border="0">
    <el3 min="0" max="23" border="0" mouseborder="1"/>
   </el2>
   <el2 min="35" max="35" cols="6" maxlevel="3" showtitle="true" showfulltitle="false" titlebackground="#E8E8E8" background="#C8C8C8" border="2" bordercolor="#555555">
    <el3 min="0" max="23" border="0" mouseborder="1"/>
   </el2>
   <el2 min="36" max="42" cols="6" maxlevel="3" showtitle="true" showfulltitle="false" titlebackground="#E8E8E8" background="#C8C8C8" border="0">
    <el3 min="0" max="23" border="0" mouseborder="1"/>
   </el2>
   <el2 min="43" max="43" cols="6" maxlevel="3" showtitle="true" showfulltitle="false" titlebackground="#E8E8E8" background="#C8C8C8" border="2" bordercolor="#8A5A00">
    <el3 min="0" max="23" border="0" mouseborder="1"/>
   </el2>
   <el2 min="44" max="49" cols="6" maxlevel="3" showtitle="true" showfulltitle="false" titlebackground="#E8E8E8" background="#C8C8C8" border="0">
    <el3 min="0" max="23" border="0" mouseborder="1"/>
   </el2>
   <el2 min="50" max="59" cols="8" maxlevel="3" showtitle="true" showfulltitle="false" titlebackground="#E8E8E8" background="#C8C8C8" border="0">
    <el3 min="0" max="31" border="0" mouseborder="1"/>
   </el2>
  </el1>
 </el0>
</nodedisplaylayout>
<tablelayout id="tl_Run" gid="org.eclipse.ptp.rm.lml.ui.ActiveJobsView" contenthint="jobs">
 <column cid="1" pos="0" width="0.1" active="true" key="step"/>
 <column cid="2" pos="1" width="0.09" active="true" key="owner"/>
 <column cid="3" pos="2" width="0.08" active="true" key="queue"/>
 <column cid="4" pos="3" width="0.08" active="true" key="wall"/>
 <column cid="5" pos="4" width="0.185" active="true" key="queuedate"/>
 <column cid="6" pos="5" width="0.185" active="true" key="dispatchdate"/>
 <column cid="7" pos="6" width="0.105" active="true" key="totalcores"/>
 <column cid="8" pos="7" width="0.11" active="true" key="status">
  <pattern>
   <select rel="=" value="RUNNING"/>
  </pattern>
 </column>
 <column cid="9" pos="8" width="0.15" active="false" key="name"/>
 <column cid="10" pos="9" width="0.1" active="false" key="account"/>
 <column cid="11" pos="10" width="0.1" active="false" key="qos"/>
 <column cid="12" pos="11" width="0.1" active="false" key="slurmstate"/>
 <column cid="13" pos="12" width="0.195" active="false" key="reason"/>
 <column cid="14" pos="13" width="0.08" active="false" key="nodes"/>
 <column cid="15" pos="14" width="0.2" active="false" key="nodelist"/>
 <column cid="16" pos="15" width="0.1" active="false" key="totalgpus"/>
 <column cid="17" pos="16" width="0.1" active="false" key="switches"/>
 <column cid="18" pos="17" width="0.15" active="false" key="dependency"/>
</tablelayout>
<tablelayout id="tl_WAIT" gid="org.eclipse.ptp.rm.lml.ui.InactiveJobsView" contenthint="jobs">
 <column cid="1" pos="0" width="0.1" active="true" key="step"/>
 <column cid="2" pos="1" width="0.09" active="true" key="owner"/>
 <column cid="3" pos="2" width="0.08" active="true" key="queue"/>
 <column cid="4" pos="3" width="0.08" active="true" key="wall"/>
 <column cid="5" pos="4" width="0.185" active="false" key="queuedate"/>
 <column cid="6" pos="5" width="0.185" active="false" key="dispatchdate"/>
 <column cid="7" pos="6" width="0.105" active="true" key="totalcores"/>
 <column cid="8" pos="7" width="0.11" active="true" key="status">
  <pattern>
   <select rel="!=" value="RUNNING"/>
  </pattern>
 </column>
 <column cid="9" pos="8" width="0.15" active="false" key="name"/>
 <column cid="10" pos="9" width="0.1" active="false" key="account"/>
 <column cid="11" pos="10" width="0.1" active="false" key="qos"/>
 <column cid="12" pos="11" width="0.1" active="false" key="slurmstate"/>
 <column cid="13" pos="12" width="0.195" active="true" key="reason"/>
 <column cid="14" pos="13" width="0.08" active="false" key="nodes"/>
 <column cid="15" pos="14" width="0.2" active="false" key="nodelist"/>
 <column cid="16" pos="15" width="0.1" active="false" key="totalgpus"/>
 <column cid="17" pos="16" width="0.1" active="false" key="switches"/>
 <column cid="18" pos="17" width="0.15" active="false" key="dependency"/>
 <column cid="19" pos="18" width="0.185" active="true" key="expecteddate"/>
</tablelayout>
</lml:lgui>
