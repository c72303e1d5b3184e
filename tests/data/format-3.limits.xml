<?xml version="1.0" encoding="UTF-8"?>
<lml:lgui xmlns:lml="http://eclipse.org/ptp/lml" version="1.1">
<objects>
 <object id="sys" type="system" name="uni"/>
 <object id="empty" type="job" name="Empty job" color="#FFFFFF"/>
 <object id="busy" type="job" name="not visible to you" color="#8E99A4"/>
 <object id="n-big1" type="node" name="big1"/>
 <object id="n-cpu01" type="node" name="cpu01"/>
 <object id="n-cpu02" type="node" name="cpu02"/>
 <object id="n-cpu03" type="node" name="cpu03"/>
 <object id="n-cpu04" type="node" name="cpu04"/>
 <object id="n-cpu05" type="node" name="cpu05"/>
 <object id="n-cpu06" type="node" name="cpu06"/>
 <object id="n-cpu07" type="node" name="cpu07"/>
 <object id="n-cpu08" type="node" name="cpu08"/>
 <object id="n-cpu09" type="node" name="cpu09"/>
 <object id="n-cpu10" type="node" name="cpu10"/>
 <object id="n-cpu11" type="node" name="cpu11"/>
 <object id="n-cpu12" type="node" name="cpu12"/>
 <object id="n-cpu13" type="node" name="cpu13"/>
 <object id="n-cpu14" type="node" name="cpu14"/>
 <object id="n-cpu15" type="node" name="cpu15"/>
 <object id="n-cpu16" type="node" name="cpu16"/>
 <object id="n-gpu01" type="node" name="gpu01"/>
 <object id="n-gpu02" type="node" name="gpu02"/>
 <object id="n-gpu03" type="node" name="gpu03"/>
 <object id="n-gpu04" type="node" name="gpu04"/>
 <object id="j1" type="job" name="1" color="#3ED66A"/>
 <object id="j2" type="job" name="2" color="#D4A0FA"/>
 <object id="j3" type="job" name="3" color="#F2E26E"/>
 <object id="j4" type="job" name="4" color="#3EBBD6"/>
 <object id="j5" type="job" name="5" color="#FAA0D0"/>
 <object id="j6" type="job" name="6" color="#8DF26E"/>
 <object id="j7" type="job" name="7" color="#453ED6"/>
 <object id="j8" type="job" name="8" color="#FABEA0"/>
 <object id="j9" type="job" name="9" color="#6EF2C2"/>
 <object id="j10" type="job" name="10" color="#CB3ED6"/>
 <object id="j11" type="job" name="11" color="#E5FAA0"/>
 <object id="j12" type="job" name="12" color="#6EADF2"/>
 <object id="j13" type="job" name="13" color="#D63E5B"/>
 <object id="j14" type="job" name="14" color="#A0FAA9"/>
 <object id="j15" type="job" name="15" color="#A26EF2"/>
 <object id="j16" type="job" name="16" color="#D6A63E"/>
 <object id="j17" type="job" name="17" color="#A0FAF8"/>
 <object id="j18" type="job" name="18" color="#F26ECD"/>
 <object id="j19" type="job" name="19" color="#7FD63E"/>
 <object id="j20" type="job" name="20" color="#A0ACFA"/>
 <object id="p-batch" type="partition" name="batch"/>
 <object id="p-bigmem" type="partition" name="bigmem"/>
 <object id="p-gpu" type="partition" name="gpu"/>
 <object id="p-owner" type="partition" name="owner"/>
 <object id="p-scavenge" type="partition" name="scavenge"/>
 <object id="p-short" type="partition" name="short"/>
 <object id="l-solver" type="class" name="solver"/>
 <object id="s-leaf1" type="partmap" name="leaf1"/>
 <object id="s-leaf2" type="partmap" name="leaf2"/>
 <object id="s-leaf3" type="partmap" name="leaf3"/>
 <object id="s-spine" type="partmap" name="spine"/>
 <object id="m-bio" type="class" name="bio"/>
 <object id="m-bio_2Flp" type="class" name="bio/lp"/>
 <object id="m-chem" type="class" name="chem"/>
 <object id="m-chem_2Fsys" type="class" name="chem/sys"/>
 <object id="m-cs" type="class" name="cs"/>
 <object id="m-cs_2Fmail" type="class" name="cs/mail"/>
 <object id="m-cs_2Fman" type="class" name="cs/man"/>
 <object id="m-cs_2Fnews" type="class" name="cs/news"/>
 <object id="m-lab" type="class" name="lab"/>
 <object id="m-lab_2Fbackup_2Fgpu" type="class" name="lab/backup/gpu"/>
 <object id="m-ml" type="class" name="ml"/>
 <object id="m-ml_2Fgames" type="class" name="ml/games"/>
 <object id="m-ml_2Fman" type="class" name="ml/man"/>
 <object id="m-physics" type="class" name="physics"/>
 <object id="m-physics_2Fbin" type="class" name="physics/bin"/>
 <object id="m-physics_2Fdaemon" type="class" name="physics/daemon"/>
 <object id="m-root" type="class" name="root"/>
 <object id="m-root_2Froot" type="class" name="root/root"/>
 <object id="m-science" type="class" name="science"/>
 <object id="ql-debug" type="class" name="debug"/>
 <object id="ql-every" type="class" name="every"/>
 <object id="ql-high" type="class" name="high"/>
 <object id="ql-long" type="class" name="long"/>
 <object id="ql-normal" type="class" name="normal"/>
 <object id="ql-pshort" type="class" name="pshort"/>
 <object id="qu-debug_2Fuser_2Fnews" type="class" name="debug/user/news"/>
 <object id="qu-every_2Faccount_2Flab" type="class" name="every/account/lab"/>
 <object id="qu-every_2Fuser_2Fbackup" type="class" name="every/user/backup"/>
 <object id="qu-normal_2Fuser_2Fgames" type="class" name="normal/user/games"/>
 <object id="qu-normal_2Fuser_2Fman" type="class" name="normal/user/man"/>
 <object id="qu-pshort_2Fuser_2Fmail" type="class" name="pshort/user/mail"/>
</objects>
<information>
 <info oid="sys" type="short">
  <data key="generator" value="lml_slurm"/>
  <data key="format" value="3"/>
  <data key="hostname" value="uni"/>
  <data key="time" value="2026-12-31 02:29:00"/>
  <data key="time_epoch" value="1798684140"/>
  <data key="slurm_version" value="26.05.5"/>
  <data key="tree_width" value="16"/>
  <data key="preempt_type" value="partition_prio"/>
  <data key="preempt_mode" value="REQUEUE"/>
  <data key="next_job_id" value="21"/>
  <data key="listings" value="config,jobs,partitions,reservations,licenses,associations,qos_limits"/>
  <data key="select_type" value="cons_tres"/>
  <data key="select_parameters" value="core,memory"/>
  <data key="default_mem_per_cpu" value="2000"/>
  <data key="scheduler" value="backfill"/>
  <data key="backfill_window" value="604800"/>
  <data key="backfill_resolution" value="30"/>
  <data key="accounting_enforce" value="associations,limits,qos,safe"/>
  <data key="enforce_part_limits" value="ALL"/>
  <data key="priority_type" value="multifactor"/>
  <data key="priority_flags" value="max_tres"/>
  <data key="weight_age" value="1000"/>
  <data key="weight_assoc" value="0"/>
  <data key="weight_fairshare" value="10000"/>
  <data key="weight_job_size" value="1000"/>
  <data key="weight_partition" value="0"/>
  <data key="weight_qos" value="100000"/>
  <data key="weight_tres" value="CPU=100,GRES/gpu=300"/>
  <data key="motd" value="Click a title to zoom in, and a core for its job or its node's reason.&#10;White: free. Light grey: in use by a job that you may not see.&#10;Dark green: stranded, for want of a CPU or memory. Slate: not for jobs now. Dark purple: unknown.&#10;Dark red: down. Dark grey: drained. Brown: draining. Dark blue: reserved. Black: powered down."/>
 </info>
 <info oid="n-big1" type="short">
  <data key="node" value="big1"/>
  <data key="state" value="IDLE"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="memory" value="1024000"/>
  <data key="free_memory" value="22570"/>
  <data key="load" value="4.51"/>
  <data key="partitions" value="bigmem"/>
  <data key="hostname" value="localhost"/>
 </info>
 <info oid="n-cpu01" type="short">
  <data key="node" value="cpu01"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="memory" value="128000"/>
  <data key="free_memory" value="22573"/>
  <data key="load" value="4.51"/>
  <data key="partitions" value="batch"/>
  <data key="hostname" value="localhost"/>
 </info>
 <info oid="n-cpu02" type="short">
  <data key="node" value="cpu02"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="memory" value="128000"/>
  <data key="free_memory" value="22573"/>
  <data key="load" value="4.51"/>
  <data key="partitions" value="batch"/>
  <data key="hostname" value="localhost"/>
 </info>
 <info oid="n-cpu03" type="short">
  <data key="node" value="cpu03"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="memory" value="128000"/>
  <data key="free_memory" value="22572"/>
  <data key="load" value="4.51"/>
  <data key="partitions" value="batch"/>
  <data key="hostname" value="localhost"/>
 </info>
 <info oid="n-cpu04" type="short">
  <data key="node" value="cpu04"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="memory" value="128000"/>
  <data key="free_memory" value="22572"/>
  <data key="load" value="4.51"/>
  <data key="partitions" value="batch"/>
  <data key="hostname" value="localhost"/>
 </info>
 <info oid="n-cpu05" type="short">
  <data key="node" value="cpu05"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="memory" value="128000"/>
  <data key="free_memory" value="22572"/>
  <data key="load" value="4.51"/>
  <data key="partitions" value="batch"/>
  <data key="hostname" value="localhost"/>
 </info>
 <info oid="n-cpu06" type="short">
  <data key="node" value="cpu06"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="memory" value="128000"/>
  <data key="free_memory" value="22571"/>
  <data key="load" value="4.51"/>
  <data key="partitions" value="batch"/>
  <data key="hostname" value="localhost"/>
 </info>
 <info oid="n-cpu07" type="short">
  <data key="node" value="cpu07"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="memory" value="128000"/>
  <data key="free_memory" value="22572"/>
  <data key="load" value="4.51"/>
  <data key="partitions" value="batch"/>
  <data key="hostname" value="localhost"/>
 </info>
 <info oid="n-cpu08" type="short">
  <data key="node" value="cpu08"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="memory" value="128000"/>
  <data key="free_memory" value="22572"/>
  <data key="load" value="4.51"/>
  <data key="partitions" value="batch"/>
  <data key="hostname" value="localhost"/>
 </info>
 <info oid="n-cpu09" type="short">
  <data key="node" value="cpu09"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="memory" value="128000"/>
  <data key="free_memory" value="22571"/>
  <data key="load" value="4.51"/>
  <data key="partitions" value="batch"/>
  <data key="hostname" value="localhost"/>
 </info>
 <info oid="n-cpu10" type="short">
  <data key="node" value="cpu10"/>
  <data key="state" value="MIXED+PLANNED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="memory" value="128000"/>
  <data key="free_memory" value="22571"/>
  <data key="load" value="4.51"/>
  <data key="partitions" value="batch"/>
  <data key="hostname" value="localhost"/>
 </info>
 <info oid="n-cpu11" type="short">
  <data key="node" value="cpu11"/>
  <data key="state" value="IDLE+PLANNED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="memory" value="128000"/>
  <data key="free_memory" value="22571"/>
  <data key="load" value="4.51"/>
  <data key="partitions" value="batch"/>
  <data key="hostname" value="localhost"/>
 </info>
 <info oid="n-cpu12" type="short">
  <data key="node" value="cpu12"/>
  <data key="state" value="IDLE+PLANNED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="memory" value="128000"/>
  <data key="free_memory" value="22571"/>
  <data key="load" value="4.51"/>
  <data key="partitions" value="batch"/>
  <data key="hostname" value="localhost"/>
 </info>
 <info oid="n-cpu13" type="short">
  <data key="node" value="cpu13"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="memory" value="128000"/>
  <data key="free_memory" value="22571"/>
  <data key="load" value="4.51"/>
  <data key="partitions" value="short"/>
  <data key="hostname" value="localhost"/>
 </info>
 <info oid="n-cpu14" type="short">
  <data key="node" value="cpu14"/>
  <data key="state" value="IDLE"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="memory" value="128000"/>
  <data key="free_memory" value="22571"/>
  <data key="load" value="4.51"/>
  <data key="partitions" value="short"/>
  <data key="hostname" value="localhost"/>
 </info>
 <info oid="n-cpu15" type="short">
  <data key="node" value="cpu15"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="memory" value="128000"/>
  <data key="free_memory" value="22599"/>
  <data key="load" value="4.51"/>
  <data key="partitions" value="owner,scavenge"/>
  <data key="hostname" value="localhost"/>
 </info>
 <info oid="n-cpu16" type="short">
  <data key="node" value="cpu16"/>
  <data key="state" value="ALLOCATED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="memory" value="128000"/>
  <data key="free_memory" value="22599"/>
  <data key="load" value="4.51"/>
  <data key="partitions" value="owner,scavenge"/>
  <data key="hostname" value="localhost"/>
 </info>
 <info oid="n-gpu01" type="short">
  <data key="node" value="gpu01"/>
  <data key="state" value="MIXED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="gpus" value="4"/>
  <data key="gres" value="gpu:a100:4"/>
  <data key="memory" value="256000"/>
  <data key="free_memory" value="22599"/>
  <data key="load" value="4.51"/>
  <data key="features" value="a100"/>
  <data key="partitions" value="gpu"/>
  <data key="hostname" value="localhost"/>
 </info>
 <info oid="n-gpu02" type="short">
  <data key="node" value="gpu02"/>
  <data key="state" value="MIXED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="gpus" value="4"/>
  <data key="gres" value="gpu:a100:4"/>
  <data key="memory" value="256000"/>
  <data key="free_memory" value="22599"/>
  <data key="load" value="4.51"/>
  <data key="features" value="a100"/>
  <data key="partitions" value="gpu"/>
  <data key="hostname" value="localhost"/>
  <data key="owner" value="backup"/>
 </info>
 <info oid="n-gpu03" type="short">
  <data key="node" value="gpu03"/>
  <data key="state" value="IDLE"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="gpus" value="4"/>
  <data key="gres" value="gpu:a100:4"/>
  <data key="memory" value="256000"/>
  <data key="free_memory" value="22599"/>
  <data key="load" value="4.51"/>
  <data key="features" value="a100"/>
  <data key="partitions" value="gpu"/>
  <data key="hostname" value="localhost"/>
 </info>
 <info oid="n-gpu04" type="short">
  <data key="node" value="gpu04"/>
  <data key="state" value="MIXED"/>
  <data key="cpus" value="32"/>
  <data key="sockets" value="2"/>
  <data key="cores" value="32"/>
  <data key="threads" value="1"/>
  <data key="gpus" value="4"/>
  <data key="gres" value="gpu:h100:4"/>
  <data key="memory" value="512000"/>
  <data key="free_memory" value="22599"/>
  <data key="load" value="4.51"/>
  <data key="features" value="h100"/>
  <data key="partitions" value="gpu"/>
  <data key="hostname" value="localhost"/>
 </info>
 <info oid="j1" type="short">
  <data key="step" value="1"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="1"/>
  <data key="name" value="md1"/>
  <data key="owner" value="daemon"/>
  <data key="group" value="daemon"/>
  <data key="account" value="physics"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="99"/>
  <data key="wall" value="21600"/>
  <data key="queuedate" value="2026-12-31 02:28:56"/>
  <data key="queuedate_epoch" value="1798684136"/>
  <data key="dispatchdate" value="2026-12-31 02:28:56"/>
  <data key="dispatchdate_epoch" value="1798684136"/>
  <data key="nodes" value="4"/>
  <data key="totalcores" value="128"/>
  <data key="totalmemory" value="256000"/>
  <data key="nodelist" value="cpu[01-04]"/>
  <data key="alloc" value="cpu[01-04]/0-31/"/>
  <data key="alloc_memory" value="64000"/>
  <data key="options" value="exclusive"/>
 </info>
 <info oid="j2" type="short">
  <data key="step" value="2"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="2"/>
  <data key="name" value="md2"/>
  <data key="owner" value="bin"/>
  <data key="group" value="bin"/>
  <data key="account" value="physics"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="49"/>
  <data key="wall" value="129600"/>
  <data key="queuedate" value="2026-12-31 02:28:56"/>
  <data key="queuedate_epoch" value="1798684136"/>
  <data key="dispatchdate" value="2026-12-31 02:28:56"/>
  <data key="dispatchdate_epoch" value="1798684136"/>
  <data key="nodes" value="2"/>
  <data key="totalcores" value="64"/>
  <data key="totalmemory" value="128000"/>
  <data key="nodelist" value="cpu[05-06]"/>
  <data key="alloc" value="cpu[05-06]/0-31/"/>
  <data key="alloc_memory" value="64000"/>
  <data key="options" value="exclusive"/>
 </info>
 <info oid="j3" type="short">
  <data key="step" value="3"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="3"/>
  <data key="name" value="dft"/>
  <data key="owner" value="sys"/>
  <data key="group" value="sys"/>
  <data key="account" value="chem"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="167"/>
  <data key="wall" value="18000"/>
  <data key="queuedate" value="2026-12-31 02:28:56"/>
  <data key="queuedate_epoch" value="1798684136"/>
  <data key="dispatchdate" value="2026-12-31 02:28:56"/>
  <data key="dispatchdate_epoch" value="1798684136"/>
  <data key="nodes" value="3"/>
  <data key="totalcores" value="96"/>
  <data key="totalmemory" value="192000"/>
  <data key="nodelist" value="cpu[07-09]"/>
  <data key="alloc" value="cpu[07-09]/0-31/"/>
  <data key="alloc_memory" value="64000"/>
 </info>
 <info oid="j4" type="short">
  <data key="step" value="4"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="4"/>
  <data key="name" value="dbg"/>
  <data key="owner" value="news"/>
  <data key="group" value="news"/>
  <data key="account" value="cs"/>
  <data key="qos" value="debug"/>
  <data key="queue" value="batch"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="50027"/>
  <data key="wall" value="1800"/>
  <data key="queuedate" value="2026-12-31 02:28:56"/>
  <data key="queuedate_epoch" value="1798684136"/>
  <data key="dispatchdate" value="2026-12-31 02:28:56"/>
  <data key="dispatchdate_epoch" value="1798684136"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="4"/>
  <data key="totalmemory" value="8000"/>
  <data key="nodelist" value="cpu10"/>
  <data key="alloc" value="cpu10/0-1,16-17/"/>
  <data key="alloc_memory" value="8000"/>
 </info>
 <info oid="j5" type="short">
  <data key="step" value="5"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="5"/>
  <data key="name" value="blast"/>
  <data key="owner" value="lp"/>
  <data key="group" value="lp"/>
  <data key="account" value="bio"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="31"/>
  <data key="wall" value="36000"/>
  <data key="queuedate" value="2026-12-31 02:28:56"/>
  <data key="queuedate_epoch" value="1798684136"/>
  <data key="dispatchdate" value="2026-12-31 02:28:56"/>
  <data key="dispatchdate_epoch" value="1798684136"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="8"/>
  <data key="totalmemory" value="16000"/>
  <data key="nodelist" value="cpu10"/>
  <data key="alloc" value="cpu10/2-5,18-21/"/>
  <data key="alloc_memory" value="16000"/>
 </info>
 <info oid="j6" type="short">
  <data key="step" value="6"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="6"/>
  <data key="name" value="train1"/>
  <data key="owner" value="games"/>
  <data key="group" value="games"/>
  <data key="account" value="ml"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="gpu"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="123"/>
  <data key="wall" value="86400"/>
  <data key="queuedate" value="2026-12-31 02:28:56"/>
  <data key="queuedate_epoch" value="1798684136"/>
  <data key="dispatchdate" value="2026-12-31 02:28:56"/>
  <data key="dispatchdate_epoch" value="1798684136"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="16"/>
  <data key="totalgpus" value="4"/>
  <data key="totalmemory" value="32000"/>
  <data key="nodelist" value="gpu01"/>
  <data key="alloc" value="gpu01/0-15/0-3"/>
  <data key="alloc_memory" value="32000"/>
  <data key="alloc_gres" value="gpu:a100:4(IDX:0-3)"/>
 </info>
 <info oid="j7" type="short">
  <data key="step" value="7"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="7"/>
  <data key="name" value="train2"/>
  <data key="owner" value="man"/>
  <data key="group" value="man"/>
  <data key="account" value="ml"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="gpu"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="98"/>
  <data key="wall" value="72000"/>
  <data key="queuedate" value="2026-12-31 02:28:56"/>
  <data key="queuedate_epoch" value="1798684136"/>
  <data key="dispatchdate" value="2026-12-31 02:28:56"/>
  <data key="dispatchdate_epoch" value="1798684136"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="12"/>
  <data key="totalgpus" value="3"/>
  <data key="totalmemory" value="24000"/>
  <data key="nodelist" value="gpu04"/>
  <data key="alloc" value="gpu04/0-11/0-2"/>
  <data key="alloc_memory" value="24000"/>
  <data key="alloc_gres" value="gpu:h100:3(IDX:0-2)"/>
 </info>
 <info oid="j8" type="short">
  <data key="step" value="8"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="8"/>
  <data key="name" value="quick"/>
  <data key="owner" value="mail"/>
  <data key="group" value="mail"/>
  <data key="account" value="cs"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="short"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="97"/>
  <data key="wall" value="10800"/>
  <data key="queuedate" value="2026-12-31 02:28:56"/>
  <data key="queuedate_epoch" value="1798684136"/>
  <data key="dispatchdate" value="2026-12-31 02:28:56"/>
  <data key="dispatchdate_epoch" value="1798684136"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="32"/>
  <data key="totalmemory" value="64000"/>
  <data key="nodelist" value="cpu13"/>
  <data key="alloc" value="cpu13/0-31/"/>
  <data key="alloc_memory" value="64000"/>
 </info>
 <info oid="j9" type="short">
  <data key="step" value="9"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="9"/>
  <data key="name" value="scav"/>
  <data key="owner" value="news"/>
  <data key="group" value="news"/>
  <data key="account" value="cs"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="scavenge"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="52"/>
  <data key="wall" value="86400"/>
  <data key="queuedate" value="2026-12-31 02:28:56"/>
  <data key="queuedate_epoch" value="1798684136"/>
  <data key="dispatchdate" value="2026-12-31 02:28:56"/>
  <data key="dispatchdate_epoch" value="1798684136"/>
  <data key="preemptdate" value="2026-12-31 02:28:56"/>
  <data key="preemptdate_epoch" value="1798684136"/>
  <data key="nodes" value="2"/>
  <data key="totalcores" value="64"/>
  <data key="totalmemory" value="128000"/>
  <data key="nodelist" value="cpu[15-16]"/>
  <data key="alloc" value="cpu[15-16]/0-31/"/>
  <data key="alloc_memory" value="64000"/>
  <data key="options" value="exclusive"/>
 </info>
 <info oid="j10" type="short">
  <data key="step" value="10"/>
  <data key="status" value="SUBMITTED"/>
  <data key="id" value="10"/>
  <data key="name" value="wide"/>
  <data key="owner" value="daemon"/>
  <data key="group" value="daemon"/>
  <data key="account" value="physics"/>
  <data key="qos" value="high"/>
  <data key="queue" value="batch"/>
  <data key="state" value="PENDING"/>
  <data key="reason" value="Resources"/>
  <data key="priority" value="100198"/>
  <data key="wall" value="43200"/>
  <data key="queuedate" value="2026-12-31 02:28:56"/>
  <data key="queuedate_epoch" value="1798684136"/>
  <data key="expecteddate" value="2026-12-31 08:28:56"/>
  <data key="expecteddate_epoch" value="1798705736"/>
  <data key="planned_nodes" value="cpu[01-04,07-09,11]"/>
  <data key="nodes" value="8"/>
  <data key="totalcores" value="8"/>
  <data key="min_nodes" value="8"/>
  <data key="max_nodes" value="8"/>
  <data key="tasks" value="8"/>
  <data key="mem_per_cpu" value="2000"/>
  <data key="options" value="exclusive"/>
 </info>
 <info oid="j11" type="short">
  <data key="step" value="11"/>
  <data key="status" value="SUBMITTED"/>
  <data key="id" value="11"/>
  <data key="name" value="gresuser"/>
  <data key="owner" value="games"/>
  <data key="group" value="games"/>
  <data key="account" value="ml"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="gpu"/>
  <data key="state" value="PENDING"/>
  <data key="reason" value="QOSMaxGRESPerUser"/>
  <data key="priority" value="44"/>
  <data key="wall" value="3600"/>
  <data key="queuedate" value="2026-12-31 02:28:57"/>
  <data key="queuedate_epoch" value="1798684137"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="1"/>
  <data key="totalgpus" value="1"/>
  <data key="min_nodes" value="1"/>
  <data key="tasks" value="1"/>
  <data key="mem_per_cpu" value="2000"/>
  <data key="gres_per_node" value="gpu:1"/>
 </info>
 <info oid="j12" type="short">
  <data key="step" value="12"/>
  <data key="status" value="SUBMITTED"/>
  <data key="id" value="12"/>
  <data key="name" value="grpcpu"/>
  <data key="owner" value="sys"/>
  <data key="group" value="sys"/>
  <data key="account" value="chem"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="PENDING"/>
  <data key="reason" value="AssocGrpCpuLimit"/>
  <data key="priority" value="88"/>
  <data key="wall" value="3600"/>
  <data key="queuedate" value="2026-12-31 02:28:57"/>
  <data key="queuedate_epoch" value="1798684137"/>
  <data key="nodes" value="3"/>
  <data key="totalcores" value="64"/>
  <data key="min_nodes" value="1"/>
  <data key="max_nodes" value="64"/>
  <data key="tasks" value="64"/>
  <data key="mem_per_cpu" value="2000"/>
 </info>
 <info oid="j13" type="short">
  <data key="step" value="13"/>
  <data key="status" value="SUBMITTED"/>
  <data key="id" value="13"/>
  <data key="name" value="maxjobs"/>
  <data key="owner" value="news"/>
  <data key="group" value="news"/>
  <data key="account" value="cs"/>
  <data key="qos" value="debug"/>
  <data key="queue" value="batch"/>
  <data key="state" value="PENDING"/>
  <data key="reason" value="QOSMaxJobsPerUserLimit"/>
  <data key="priority" value="50024"/>
  <data key="wall" value="600"/>
  <data key="queuedate" value="2026-12-31 02:28:57"/>
  <data key="queuedate_epoch" value="1798684137"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="1"/>
  <data key="min_nodes" value="1"/>
  <data key="max_nodes" value="1"/>
  <data key="tasks" value="1"/>
  <data key="mem_per_cpu" value="2000"/>
 </info>
 <info oid="j14" type="short">
  <data key="step" value="14"/>
  <data key="status" value="SUBMITTED"/>
  <data key="id" value="14"/>
  <data key="name" value="cpumins"/>
  <data key="owner" value="lp"/>
  <data key="group" value="lp"/>
  <data key="account" value="bio"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="PENDING"/>
  <data key="reason" value="AssocGrpCPUMinutesLimit"/>
  <data key="priority" value="39"/>
  <data key="wall" value="14400"/>
  <data key="queuedate" value="2026-12-31 02:28:57"/>
  <data key="queuedate_epoch" value="1798684137"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="16"/>
  <data key="min_nodes" value="1"/>
  <data key="max_nodes" value="16"/>
  <data key="tasks" value="16"/>
  <data key="mem_per_cpu" value="2000"/>
 </info>
 <info oid="j15" type="short">
  <data key="step" value="15"/>
  <data key="status" value="SUBMITTED"/>
  <data key="id" value="15"/>
  <data key="name" value="maxwall"/>
  <data key="owner" value="bin"/>
  <data key="group" value="bin"/>
  <data key="account" value="physics"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="gpu"/>
  <data key="state" value="PENDING"/>
  <data key="reason" value="QOSMaxWallDurationPerJobLimit"/>
  <data key="priority" value="25"/>
  <data key="wall" value="216000"/>
  <data key="queuedate" value="2026-12-31 02:28:57"/>
  <data key="queuedate_epoch" value="1798684137"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="1"/>
  <data key="min_nodes" value="1"/>
  <data key="max_nodes" value="1"/>
  <data key="tasks" value="1"/>
  <data key="mem_per_cpu" value="2000"/>
 </info>
 <info oid="j16" type="short">
  <data key="step" value="16"/>
  <data key="status" value="SUBMITTED"/>
  <data key="id" value="16"/>
  <data key="name" value="behind"/>
  <data key="owner" value="bin"/>
  <data key="group" value="bin"/>
  <data key="account" value="physics"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="PENDING"/>
  <data key="reason" value="Priority"/>
  <data key="priority" value="49"/>
  <data key="wall" value="86400"/>
  <data key="queuedate" value="2026-12-31 02:28:57"/>
  <data key="queuedate_epoch" value="1798684137"/>
  <data key="expecteddate" value="2026-12-31 12:28:56"/>
  <data key="expecteddate_epoch" value="1798720136"/>
  <data key="planned_nodes" value="cpu[10,12]"/>
  <data key="nodes" value="2"/>
  <data key="totalcores" value="2"/>
  <data key="min_nodes" value="2"/>
  <data key="max_nodes" value="2"/>
  <data key="tasks" value="2"/>
  <data key="mem_per_cpu" value="2000"/>
  <data key="options" value="exclusive"/>
 </info>
 <info oid="j17" type="short">
  <data key="step" value="17"/>
  <data key="status" value="SUBMITTED"/>
  <data key="id" value="17"/>
  <data key="name" value="depend"/>
  <data key="owner" value="bin"/>
  <data key="group" value="bin"/>
  <data key="account" value="physics"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="PENDING"/>
  <data key="reason" value="Dependency"/>
  <data key="priority" value="24"/>
  <data key="wall" value="3600"/>
  <data key="queuedate" value="2026-12-31 02:28:57"/>
  <data key="queuedate_epoch" value="1798684137"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="1"/>
  <data key="dependency" value="afterok:2(unfulfilled)"/>
  <data key="min_nodes" value="1"/>
  <data key="tasks" value="1"/>
  <data key="mem_per_cpu" value="2000"/>
 </info>
 <info oid="j18" type="short">
  <data key="step" value="18"/>
  <data key="status" value="SUBMITTED"/>
  <data key="id" value="18"/>
  <data key="name" value="held"/>
  <data key="owner" value="bin"/>
  <data key="group" value="bin"/>
  <data key="account" value="physics"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="PENDING"/>
  <data key="reason" value="JobHeldUser"/>
  <data key="priority" value="0"/>
  <data key="wall" value="3600"/>
  <data key="queuedate" value="2026-12-31 02:28:57"/>
  <data key="queuedate_epoch" value="1798684137"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="1"/>
  <data key="min_nodes" value="1"/>
  <data key="max_nodes" value="1"/>
  <data key="tasks" value="1"/>
  <data key="mem_per_cpu" value="2000"/>
 </info>
 <info oid="j19" type="short">
  <data key="step" value="19"/>
  <data key="status" value="SUBMITTED"/>
  <data key="id" value="19"/>
  <data key="name" value="begin"/>
  <data key="owner" value="bin"/>
  <data key="group" value="bin"/>
  <data key="account" value="physics"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="batch"/>
  <data key="state" value="PENDING"/>
  <data key="reason" value="BeginTime"/>
  <data key="priority" value="24"/>
  <data key="wall" value="3600"/>
  <data key="queuedate" value="2026-12-31 02:28:57"/>
  <data key="queuedate_epoch" value="1798684137"/>
  <data key="expecteddate" value="2026-12-31 10:28:57"/>
  <data key="expecteddate_epoch" value="1798712937"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="1"/>
  <data key="min_nodes" value="1"/>
  <data key="tasks" value="1"/>
  <data key="mem_per_cpu" value="2000"/>
 </info>
 <info oid="j20" type="short">
  <data key="step" value="20"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="20"/>
  <data key="name" value="no-shell"/>
  <data key="owner" value="backup"/>
  <data key="group" value="backup"/>
  <data key="account" value="lab"/>
  <data key="qos" value="every"/>
  <data key="queue" value="gpu"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="7028"/>
  <data key="wall" value="3600"/>
  <data key="queuedate" value="2026-12-31 02:28:59"/>
  <data key="queuedate_epoch" value="1798684139"/>
  <data key="dispatchdate" value="2026-12-31 02:28:59"/>
  <data key="dispatchdate_epoch" value="1798684139"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="3"/>
  <data key="totalmemory" value="6000"/>
  <data key="nodelist" value="gpu02"/>
  <data key="alloc" value="gpu02/0-1,16/"/>
  <data key="alloc_memory" value="6000"/>
  <data key="held_licenses" value="solver:2"/>
  <data key="options" value="exclusive=user"/>
 </info>
 <info oid="p-batch" type="short">
  <data key="partition" value="batch"/>
  <data key="state" value="UP"/>
  <data key="nodelist" value="cpu[01-12]"/>
  <data key="preempt_mode" value="OFF"/>
  <data key="tier" value="10"/>
  <data key="grace" value="0"/>
  <data key="flags" value="default"/>
  <data key="default_time" value="3600"/>
  <data key="max_time" value="604800"/>
  <data key="job_factor" value="1"/>
 </info>
 <info oid="p-bigmem" type="short">
  <data key="partition" value="bigmem"/>
  <data key="state" value="UP"/>
  <data key="nodelist" value="big1"/>
  <data key="preempt_mode" value="OFF"/>
  <data key="tier" value="10"/>
  <data key="grace" value="0"/>
  <data key="default_time" value="3600"/>
  <data key="max_time" value="604800"/>
  <data key="allow_groups" value="mail"/>
  <data key="job_factor" value="1"/>
 </info>
 <info oid="p-gpu" type="short">
  <data key="partition" value="gpu"/>
  <data key="state" value="UP"/>
  <data key="nodelist" value="gpu[01-04]"/>
  <data key="preempt_mode" value="OFF"/>
  <data key="tier" value="10"/>
  <data key="grace" value="0"/>
  <data key="default_time" value="3600"/>
  <data key="max_time" value="604800"/>
  <data key="job_factor" value="1"/>
  <data key="billing_weights" value="CPU=1.0,Mem=0.25G,GRES/gpu=8"/>
 </info>
 <info oid="p-owner" type="short">
  <data key="partition" value="owner"/>
  <data key="state" value="UP"/>
  <data key="nodelist" value="cpu[15-16]"/>
  <data key="preempt_mode" value="OFF"/>
  <data key="tier" value="10"/>
  <data key="grace" value="0"/>
  <data key="default_time" value="3600"/>
  <data key="max_time" value="604800"/>
  <data key="allow_accounts" value="physics"/>
  <data key="job_factor" value="1"/>
 </info>
 <info oid="p-scavenge" type="short">
  <data key="partition" value="scavenge"/>
  <data key="state" value="UP"/>
  <data key="nodelist" value="cpu[15-16]"/>
  <data key="preempt_mode" value="REQUEUE"/>
  <data key="tier" value="1"/>
  <data key="grace" value="0"/>
  <data key="default_time" value="3600"/>
  <data key="max_time" value="604800"/>
  <data key="job_factor" value="1"/>
 </info>
 <info oid="p-short" type="short">
  <data key="partition" value="short"/>
  <data key="state" value="UP"/>
  <data key="nodelist" value="cpu[13-14]"/>
  <data key="preempt_mode" value="OFF"/>
  <data key="tier" value="10"/>
  <data key="grace" value="0"/>
  <data key="default_time" value="3600"/>
  <data key="max_time" value="14400"/>
  <data key="qos" value="pshort"/>
  <data key="job_factor" value="1"/>
 </info>
 <info oid="l-solver" type="short">
  <data key="license" value="solver"/>
  <data key="total" value="4"/>
  <data key="used" value="2"/>
  <data key="reserved" value="0"/>
 </info>
 <info oid="s-leaf1" type="short">
  <data key="switch" value="leaf1"/>
  <data key="nodelist" value="cpu[01-08]"/>
 </info>
 <info oid="s-leaf2" type="short">
  <data key="switch" value="leaf2"/>
  <data key="nodelist" value="cpu[09-16]"/>
 </info>
 <info oid="s-leaf3" type="short">
  <data key="switch" value="leaf3"/>
  <data key="nodelist" value="big1,gpu[01-04]"/>
 </info>
 <info oid="s-spine" type="short">
  <data key="switch" value="spine"/>
  <data key="switches" value="leaf[1-3]"/>
 </info>
 <info oid="m-bio" type="short">
  <data key="association" value="bio"/>
  <data key="account" value="bio"/>
  <data key="parent" value="root"/>
  <data key="shares" value="10"/>
  <data key="priority" value="0"/>
  <data key="grp_tres_mins" value="cpu=6000"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="1"/>
  <data key="used_submit_jobs" value="2"/>
  <data key="used_tres_mins" value="cpu=0"/>
  <data key="used_tres_run_mins" value="billing=4800,cpu=4800,energy=0,fs/disk=0,gres/gpu=0,gres/gpu:a100=0,gres/gpu:h100=0,gres/gpumem=0,gres/gpuutil=0,license/solver=0,mem=9600000,node=600,pages=0,vmem=0"/>
 </info>
 <info oid="m-bio_2Flp" type="short">
  <data key="association" value="bio/lp"/>
  <data key="account" value="bio"/>
  <data key="user" value="lp"/>
  <data key="flags" value="default"/>
  <data key="qos" value="debug,long,normal"/>
  <data key="default_qos" value="normal"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="fairshare" value="0"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="1"/>
  <data key="used_submit_jobs" value="2"/>
 </info>
 <info oid="m-chem" type="short">
  <data key="association" value="chem"/>
  <data key="account" value="chem"/>
  <data key="parent" value="science"/>
  <data key="shares" value="20"/>
  <data key="priority" value="0"/>
  <data key="grp_tres" value="cpu=128"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="1"/>
  <data key="used_submit_jobs" value="2"/>
  <data key="used_tres" value="cpu=96"/>
 </info>
 <info oid="m-chem_2Fsys" type="short">
  <data key="association" value="chem/sys"/>
  <data key="account" value="chem"/>
  <data key="user" value="sys"/>
  <data key="flags" value="default"/>
  <data key="qos" value="debug,long,normal"/>
  <data key="default_qos" value="normal"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="fairshare" value="0"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="1"/>
  <data key="used_submit_jobs" value="2"/>
 </info>
 <info oid="m-cs" type="short">
  <data key="association" value="cs"/>
  <data key="account" value="cs"/>
  <data key="parent" value="root"/>
  <data key="shares" value="10"/>
  <data key="priority" value="0"/>
  <data key="used_jobs" value="3"/>
  <data key="used_jobs_accrue" value="1"/>
  <data key="used_submit_jobs" value="4"/>
 </info>
 <info oid="m-cs_2Fmail" type="short">
  <data key="association" value="cs/mail"/>
  <data key="account" value="cs"/>
  <data key="user" value="mail"/>
  <data key="flags" value="default"/>
  <data key="qos" value="debug,long,normal"/>
  <data key="default_qos" value="normal"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="fairshare" value="0"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="0"/>
  <data key="used_submit_jobs" value="1"/>
 </info>
 <info oid="m-cs_2Fman" type="short">
  <data key="association" value="cs/man"/>
  <data key="account" value="cs"/>
  <data key="user" value="man"/>
  <data key="qos" value="debug,long,normal"/>
  <data key="default_qos" value="normal"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="fairshare" value="0"/>
  <data key="used_jobs" value="0"/>
  <data key="used_jobs_accrue" value="0"/>
  <data key="used_submit_jobs" value="0"/>
 </info>
 <info oid="m-cs_2Fnews" type="short">
  <data key="association" value="cs/news"/>
  <data key="account" value="cs"/>
  <data key="user" value="news"/>
  <data key="flags" value="default"/>
  <data key="qos" value="debug,long,normal"/>
  <data key="default_qos" value="normal"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="fairshare" value="0"/>
  <data key="used_jobs" value="2"/>
  <data key="used_jobs_accrue" value="1"/>
  <data key="used_submit_jobs" value="3"/>
 </info>
 <info oid="m-lab" type="short">
  <data key="association" value="lab"/>
  <data key="account" value="lab"/>
  <data key="parent" value="science"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="0"/>
  <data key="used_submit_jobs" value="1"/>
 </info>
 <info oid="m-lab_2Fbackup_2Fgpu" type="short">
  <data key="association" value="lab/backup/gpu"/>
  <data key="account" value="lab"/>
  <data key="user" value="backup"/>
  <data key="partition" value="gpu"/>
  <data key="flags" value="default"/>
  <data key="qos" value="debug,every"/>
  <data key="default_qos" value="every"/>
  <data key="shares" value="9"/>
  <data key="priority" value="8"/>
  <data key="fairshare" value="0"/>
  <data key="grp_jobs" value="201"/>
  <data key="grp_jobs_accrue" value="202"/>
  <data key="grp_submit_jobs" value="203"/>
  <data key="grp_wall" value="12240"/>
  <data key="grp_tres" value="gres/gpu:a100=205"/>
  <data key="grp_tres_mins" value="cpu=9206"/>
  <data key="grp_tres_run_mins" value="cpu=9207"/>
  <data key="max_jobs" value="208"/>
  <data key="max_jobs_accrue" value="209"/>
  <data key="max_submit_jobs" value="210"/>
  <data key="max_wall" value="12660"/>
  <data key="max_tres" value="node=212"/>
  <data key="max_tres_per_node" value="cpu=213"/>
  <data key="max_tres_mins" value="cpu=9214"/>
  <data key="min_prio_thresh" value="4"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="0"/>
  <data key="used_submit_jobs" value="1"/>
  <data key="used_wall" value="0"/>
  <data key="used_tres" value="gres/gpu:a100=0"/>
  <data key="used_tres_mins" value="cpu=0"/>
  <data key="used_tres_run_mins" value="billing=22,cpu=22,energy=0,fs/disk=0,gres/gpu=0,gres/gpu:a100=0,gres/gpu:h100=0,gres/gpumem=0,gres/gpuutil=0,license/solver=15,mem=45000,node=7,pages=0,vmem=0"/>
 </info>
 <info oid="m-ml" type="short">
  <data key="association" value="ml"/>
  <data key="account" value="ml"/>
  <data key="parent" value="root"/>
  <data key="shares" value="20"/>
  <data key="priority" value="0"/>
  <data key="grp_tres" value="gres/gpu=8"/>
  <data key="used_jobs" value="2"/>
  <data key="used_jobs_accrue" value="1"/>
  <data key="used_submit_jobs" value="3"/>
  <data key="used_tres" value="gres/gpu=7"/>
 </info>
 <info oid="m-ml_2Fgames" type="short">
  <data key="association" value="ml/games"/>
  <data key="account" value="ml"/>
  <data key="user" value="games"/>
  <data key="flags" value="default"/>
  <data key="qos" value="debug,long,normal"/>
  <data key="default_qos" value="normal"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="fairshare" value="0"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="1"/>
  <data key="used_submit_jobs" value="2"/>
 </info>
 <info oid="m-ml_2Fman" type="short">
  <data key="association" value="ml/man"/>
  <data key="account" value="ml"/>
  <data key="user" value="man"/>
  <data key="flags" value="default"/>
  <data key="qos" value="debug,long,normal"/>
  <data key="default_qos" value="normal"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="fairshare" value="0"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="0"/>
  <data key="used_submit_jobs" value="1"/>
 </info>
 <info oid="m-physics" type="short">
  <data key="association" value="physics"/>
  <data key="account" value="physics"/>
  <data key="parent" value="science"/>
  <data key="shares" value="40"/>
  <data key="priority" value="0"/>
  <data key="used_jobs" value="2"/>
  <data key="used_jobs_accrue" value="3"/>
  <data key="used_submit_jobs" value="8"/>
 </info>
 <info oid="m-physics_2Fbin" type="short">
  <data key="association" value="physics/bin"/>
  <data key="account" value="physics"/>
  <data key="user" value="bin"/>
  <data key="flags" value="default"/>
  <data key="qos" value="debug,long,normal"/>
  <data key="default_qos" value="normal"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="fairshare" value="0"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="2"/>
  <data key="used_submit_jobs" value="6"/>
 </info>
 <info oid="m-physics_2Fdaemon" type="short">
  <data key="association" value="physics/daemon"/>
  <data key="account" value="physics"/>
  <data key="user" value="daemon"/>
  <data key="flags" value="default"/>
  <data key="qos" value="debug,high,long,normal"/>
  <data key="default_qos" value="normal"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="fairshare" value="0"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="1"/>
  <data key="used_submit_jobs" value="2"/>
 </info>
 <info oid="m-root" type="short">
  <data key="association" value="root"/>
  <data key="account" value="root"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="used_jobs" value="10"/>
  <data key="used_jobs_accrue" value="7"/>
  <data key="used_submit_jobs" value="20"/>
 </info>
 <info oid="m-root_2Froot" type="short">
  <data key="association" value="root/root"/>
  <data key="account" value="root"/>
  <data key="user" value="root"/>
  <data key="flags" value="default"/>
  <data key="qos" value="debug,long,normal"/>
  <data key="default_qos" value="normal"/>
  <data key="shares" value="1"/>
  <data key="priority" value="0"/>
  <data key="fairshare" value="1000000"/>
  <data key="used_jobs" value="0"/>
  <data key="used_jobs_accrue" value="0"/>
  <data key="used_submit_jobs" value="0"/>
 </info>
 <info oid="m-science" type="short">
  <data key="association" value="science"/>
  <data key="account" value="science"/>
  <data key="parent" value="root"/>
  <data key="shares" value="60"/>
  <data key="priority" value="0"/>
  <data key="used_jobs" value="4"/>
  <data key="used_jobs_accrue" value="4"/>
  <data key="used_submit_jobs" value="11"/>
 </info>
 <info oid="ql-debug" type="short">
  <data key="qos" value="debug"/>
  <data key="priority" value="50"/>
  <data key="usage_factor" value="1000000"/>
  <data key="max_jobs_per_user" value="1"/>
  <data key="max_submit_jobs_per_user" value="2"/>
  <data key="max_wall" value="1800"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="1"/>
  <data key="used_submit_jobs" value="2"/>
 </info>
 <info oid="ql-every" type="short">
  <data key="qos" value="every"/>
  <data key="flags" value="PartitionTimeLimit,OverPartQOS,NoDecay"/>
  <data key="priority" value="7"/>
  <data key="usage_factor" value="125000"/>
  <data key="limit_factor" value="2500000"/>
  <data key="grp_jobs" value="101"/>
  <data key="grp_jobs_accrue" value="102"/>
  <data key="grp_submit_jobs" value="103"/>
  <data key="grp_wall" value="6240"/>
  <data key="grp_tres" value="cpu=105,mem=108544"/>
  <data key="grp_tres_mins" value="billing=9107"/>
  <data key="grp_tres_run_mins" value="node=9108"/>
  <data key="max_jobs_per_user" value="13"/>
  <data key="max_jobs_accrue_per_user" value="14"/>
  <data key="max_submit_jobs_per_user" value="15"/>
  <data key="max_tres_per_user" value="cpu=16,license/solver=3"/>
  <data key="max_tres_run_mins_per_user" value="cpu=9021"/>
  <data key="max_jobs_per_account" value="17"/>
  <data key="max_jobs_accrue_per_account" value="18"/>
  <data key="max_submit_jobs_per_account" value="19"/>
  <data key="max_tres_per_account" value="cpu=20"/>
  <data key="max_tres_run_mins_per_account" value="cpu=9022"/>
  <data key="max_wall" value="6540"/>
  <data key="max_tres" value="cpu=110"/>
  <data key="max_tres_per_node" value="cpu=11"/>
  <data key="max_tres_mins" value="cpu=9112"/>
  <data key="min_prio_thresh" value="3"/>
  <data key="min_tres" value="cpu=2"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="0"/>
  <data key="used_submit_jobs" value="1"/>
  <data key="used_wall" value="0"/>
  <data key="used_tres" value="cpu=3,mem=6000"/>
  <data key="used_tres_mins" value="billing=0"/>
  <data key="used_tres_run_mins" value="billing=22,cpu=22,energy=0,fs/disk=0,gres/gpu=0,gres/gpu:a100=0,gres/gpu:h100=0,gres/gpumem=0,gres/gpuutil=0,license/solver=15,mem=45000,node=7,pages=0,vmem=0"/>
 </info>
 <info oid="ql-high" type="short">
  <data key="qos" value="high"/>
  <data key="priority" value="100"/>
  <data key="usage_factor" value="1000000"/>
  <data key="used_jobs" value="0"/>
  <data key="used_jobs_accrue" value="1"/>
  <data key="used_submit_jobs" value="1"/>
 </info>
 <info oid="ql-long" type="short">
  <data key="qos" value="long"/>
  <data key="flags" value="DenyOnLimit"/>
  <data key="priority" value="0"/>
  <data key="usage_factor" value="1000000"/>
  <data key="max_wall" value="604800"/>
  <data key="max_tres" value="node=2"/>
  <data key="used_jobs" value="0"/>
  <data key="used_jobs_accrue" value="0"/>
  <data key="used_submit_jobs" value="0"/>
 </info>
 <info oid="ql-normal" type="short">
  <data key="qos" value="normal"/>
  <data key="priority" value="0"/>
  <data key="usage_factor" value="1000000"/>
  <data key="max_tres_per_user" value="gres/gpu=4"/>
  <data key="max_wall" value="172800"/>
  <data key="used_jobs" value="8"/>
  <data key="used_jobs_accrue" value="5"/>
  <data key="used_submit_jobs" value="16"/>
 </info>
 <info oid="ql-pshort" type="short">
  <data key="qos" value="pshort"/>
  <data key="priority" value="0"/>
  <data key="usage_factor" value="1000000"/>
  <data key="max_tres_per_user" value="cpu=64"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="0"/>
  <data key="used_submit_jobs" value="1"/>
 </info>
 <info oid="qu-debug_2Fuser_2Fnews" type="short">
  <data key="qos_use" value="debug/user/news"/>
  <data key="qos" value="debug"/>
  <data key="user" value="news"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="1"/>
  <data key="used_submit_jobs" value="2"/>
 </info>
 <info oid="qu-every_2Faccount_2Flab" type="short">
  <data key="qos_use" value="every/account/lab"/>
  <data key="qos" value="every"/>
  <data key="account" value="lab"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="0"/>
  <data key="used_submit_jobs" value="1"/>
  <data key="used_tres" value="cpu=3"/>
  <data key="used_tres_run_mins" value="cpu=22"/>
 </info>
 <info oid="qu-every_2Fuser_2Fbackup" type="short">
  <data key="qos_use" value="every/user/backup"/>
  <data key="qos" value="every"/>
  <data key="user" value="backup"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="0"/>
  <data key="used_submit_jobs" value="1"/>
  <data key="used_tres" value="cpu=3,license/solver=2"/>
  <data key="used_tres_run_mins" value="cpu=22"/>
 </info>
 <info oid="qu-normal_2Fuser_2Fgames" type="short">
  <data key="qos_use" value="normal/user/games"/>
  <data key="qos" value="normal"/>
  <data key="user" value="games"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="1"/>
  <data key="used_submit_jobs" value="2"/>
  <data key="used_tres" value="gres/gpu=4"/>
 </info>
 <info oid="qu-normal_2Fuser_2Fman" type="short">
  <data key="qos_use" value="normal/user/man"/>
  <data key="qos" value="normal"/>
  <data key="user" value="man"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="0"/>
  <data key="used_submit_jobs" value="1"/>
  <data key="used_tres" value="gres/gpu=3"/>
 </info>
 <info oid="qu-pshort_2Fuser_2Fmail" type="short">
  <data key="qos_use" value="pshort/user/mail"/>
  <data key="qos" value="pshort"/>
  <data key="user" value="mail"/>
  <data key="used_jobs" value="1"/>
  <data key="used_jobs_accrue" value="0"/>
  <data key="used_submit_jobs" value="1"/>
  <data key="used_tres" value="cpu=32"/>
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
 <column id="12" name="state" sort="alpha"/>
 <column id="13" name="reason" sort="alpha"/>
 <column id="14" name="nodes" sort="numeric"/>
 <column id="15" name="nodelist" sort="alpha"/>
 <column id="16" name="totalgpus" sort="numeric"/>
 <column id="17" name="switches" sort="numeric"/>
 <row oid="j1">
  <cell value="1"/>
  <cell value="daemon"/>
  <cell value="batch"/>
  <cell value="21600"/>
  <cell value="2026-12-31 02:28:56"/>
  <cell value="2026-12-31 02:28:56"/>
  <cell value="128"/>
  <cell value="RUNNING"/>
  <cell value="md1"/>
  <cell value="physics"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="4"/>
  <cell value="cpu[01-04]"/>
  <cell value="?"/>
  <cell value="1"/>
 </row>
 <row oid="j2">
  <cell value="2"/>
  <cell value="bin"/>
  <cell value="batch"/>
  <cell value="129600"/>
  <cell value="2026-12-31 02:28:56"/>
  <cell value="2026-12-31 02:28:56"/>
  <cell value="64"/>
  <cell value="RUNNING"/>
  <cell value="md2"/>
  <cell value="physics"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="2"/>
  <cell value="cpu[05-06]"/>
  <cell value="?"/>
  <cell value="1"/>
 </row>
 <row oid="j3">
  <cell value="3"/>
  <cell value="sys"/>
  <cell value="batch"/>
  <cell value="18000"/>
  <cell value="2026-12-31 02:28:56"/>
  <cell value="2026-12-31 02:28:56"/>
  <cell value="96"/>
  <cell value="RUNNING"/>
  <cell value="dft"/>
  <cell value="chem"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="3"/>
  <cell value="cpu[07-09]"/>
  <cell value="?"/>
  <cell value="2"/>
 </row>
 <row oid="j4">
  <cell value="4"/>
  <cell value="news"/>
  <cell value="batch"/>
  <cell value="1800"/>
  <cell value="2026-12-31 02:28:56"/>
  <cell value="2026-12-31 02:28:56"/>
  <cell value="4"/>
  <cell value="RUNNING"/>
  <cell value="dbg"/>
  <cell value="cs"/>
  <cell value="debug"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="cpu10"/>
  <cell value="?"/>
  <cell value="1"/>
 </row>
 <row oid="j5">
  <cell value="5"/>
  <cell value="lp"/>
  <cell value="batch"/>
  <cell value="36000"/>
  <cell value="2026-12-31 02:28:56"/>
  <cell value="2026-12-31 02:28:56"/>
  <cell value="8"/>
  <cell value="RUNNING"/>
  <cell value="blast"/>
  <cell value="bio"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="cpu10"/>
  <cell value="?"/>
  <cell value="1"/>
 </row>
 <row oid="j6">
  <cell value="6"/>
  <cell value="games"/>
  <cell value="gpu"/>
  <cell value="86400"/>
  <cell value="2026-12-31 02:28:56"/>
  <cell value="2026-12-31 02:28:56"/>
  <cell value="16"/>
  <cell value="RUNNING"/>
  <cell value="train1"/>
  <cell value="ml"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="gpu01"/>
  <cell value="4"/>
  <cell value="1"/>
 </row>
 <row oid="j7">
  <cell value="7"/>
  <cell value="man"/>
  <cell value="gpu"/>
  <cell value="72000"/>
  <cell value="2026-12-31 02:28:56"/>
  <cell value="2026-12-31 02:28:56"/>
  <cell value="12"/>
  <cell value="RUNNING"/>
  <cell value="train2"/>
  <cell value="ml"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="gpu04"/>
  <cell value="3"/>
  <cell value="1"/>
 </row>
 <row oid="j8">
  <cell value="8"/>
  <cell value="mail"/>
  <cell value="short"/>
  <cell value="10800"/>
  <cell value="2026-12-31 02:28:56"/>
  <cell value="2026-12-31 02:28:56"/>
  <cell value="32"/>
  <cell value="RUNNING"/>
  <cell value="quick"/>
  <cell value="cs"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="cpu13"/>
  <cell value="?"/>
  <cell value="1"/>
 </row>
 <row oid="j9">
  <cell value="9"/>
  <cell value="news"/>
  <cell value="scavenge"/>
  <cell value="86400"/>
  <cell value="2026-12-31 02:28:56"/>
  <cell value="2026-12-31 02:28:56"/>
  <cell value="64"/>
  <cell value="RUNNING"/>
  <cell value="scav"/>
  <cell value="cs"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="2"/>
  <cell value="cpu[15-16]"/>
  <cell value="?"/>
  <cell value="1"/>
 </row>
 <row oid="j20">
  <cell value="20"/>
  <cell value="backup"/>
  <cell value="gpu"/>
  <cell value="3600"/>
  <cell value="2026-12-31 02:28:59"/>
  <cell value="2026-12-31 02:28:59"/>
  <cell value="3"/>
  <cell value="RUNNING"/>
  <cell value="no-shell"/>
  <cell value="lab"/>
  <cell value="every"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="gpu02"/>
  <cell value="?"/>
  <cell value="1"/>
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
 <column id="12" name="state" sort="alpha"/>
 <column id="13" name="reason" sort="alpha"/>
 <column id="14" name="nodes" sort="numeric"/>
 <column id="15" name="nodelist" sort="alpha"/>
 <column id="16" name="totalgpus" sort="numeric"/>
 <column id="17" name="switches" sort="numeric"/>
 <row oid="j10">
  <cell value="10"/>
  <cell value="daemon"/>
  <cell value="batch"/>
  <cell value="43200"/>
  <cell value="2026-12-31 02:28:56"/>
  <cell value="?"/>
  <cell value="8"/>
  <cell value="SUBMITTED"/>
  <cell value="wide"/>
  <cell value="physics"/>
  <cell value="high"/>
  <cell value="PENDING"/>
  <cell value="Resources"/>
  <cell value="8"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
 </row>
 <row oid="j11">
  <cell value="11"/>
  <cell value="games"/>
  <cell value="gpu"/>
  <cell value="3600"/>
  <cell value="2026-12-31 02:28:57"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="SUBMITTED"/>
  <cell value="gresuser"/>
  <cell value="ml"/>
  <cell value="normal"/>
  <cell value="PENDING"/>
  <cell value="QOSMaxGRESPerUser"/>
  <cell value="1"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="?"/>
 </row>
 <row oid="j12">
  <cell value="12"/>
  <cell value="sys"/>
  <cell value="batch"/>
  <cell value="3600"/>
  <cell value="2026-12-31 02:28:57"/>
  <cell value="?"/>
  <cell value="64"/>
  <cell value="SUBMITTED"/>
  <cell value="grpcpu"/>
  <cell value="chem"/>
  <cell value="normal"/>
  <cell value="PENDING"/>
  <cell value="AssocGrpCpuLimit"/>
  <cell value="3"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
 </row>
 <row oid="j13">
  <cell value="13"/>
  <cell value="news"/>
  <cell value="batch"/>
  <cell value="600"/>
  <cell value="2026-12-31 02:28:57"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="SUBMITTED"/>
  <cell value="maxjobs"/>
  <cell value="cs"/>
  <cell value="debug"/>
  <cell value="PENDING"/>
  <cell value="QOSMaxJobsPerUserLimit"/>
  <cell value="1"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
 </row>
 <row oid="j14">
  <cell value="14"/>
  <cell value="lp"/>
  <cell value="batch"/>
  <cell value="14400"/>
  <cell value="2026-12-31 02:28:57"/>
  <cell value="?"/>
  <cell value="16"/>
  <cell value="SUBMITTED"/>
  <cell value="cpumins"/>
  <cell value="bio"/>
  <cell value="normal"/>
  <cell value="PENDING"/>
  <cell value="AssocGrpCPUMinutesLimit"/>
  <cell value="1"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
 </row>
 <row oid="j15">
  <cell value="15"/>
  <cell value="bin"/>
  <cell value="gpu"/>
  <cell value="216000"/>
  <cell value="2026-12-31 02:28:57"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="SUBMITTED"/>
  <cell value="maxwall"/>
  <cell value="physics"/>
  <cell value="normal"/>
  <cell value="PENDING"/>
  <cell value="QOSMaxWallDurationPerJobLimit"/>
  <cell value="1"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
 </row>
 <row oid="j16">
  <cell value="16"/>
  <cell value="bin"/>
  <cell value="batch"/>
  <cell value="86400"/>
  <cell value="2026-12-31 02:28:57"/>
  <cell value="?"/>
  <cell value="2"/>
  <cell value="SUBMITTED"/>
  <cell value="behind"/>
  <cell value="physics"/>
  <cell value="normal"/>
  <cell value="PENDING"/>
  <cell value="Priority"/>
  <cell value="2"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
 </row>
 <row oid="j17">
  <cell value="17"/>
  <cell value="bin"/>
  <cell value="batch"/>
  <cell value="3600"/>
  <cell value="2026-12-31 02:28:57"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="SUBMITTED"/>
  <cell value="depend"/>
  <cell value="physics"/>
  <cell value="normal"/>
  <cell value="PENDING"/>
  <cell value="Dependency"/>
  <cell value="1"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
 </row>
 <row oid="j18">
  <cell value="18"/>
  <cell value="bin"/>
  <cell value="batch"/>
  <cell value="3600"/>
  <cell value="2026-12-31 02:28:57"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="SUBMITTED"/>
  <cell value="held"/>
  <cell value="physics"/>
  <cell value="normal"/>
  <cell value="PENDING"/>
  <cell value="JobHeldUser"/>
  <cell value="1"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
 </row>
 <row oid="j19">
  <cell value="19"/>
  <cell value="bin"/>
  <cell value="batch"/>
  <cell value="3600"/>
  <cell value="2026-12-31 02:28:57"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="SUBMITTED"/>
  <cell value="begin"/>
  <cell value="physics"/>
  <cell value="normal"/>
  <cell value="PENDING"/>
  <cell value="BeginTime"/>
  <cell value="1"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
 </row>
</table>
<nodedisplay id="org.eclipse.ptp.rm.lml.ui.SystemMonitorView" title="uni" description="spine">
 <scheme>
  <el1 min="0" max="0" tagname="switch" map="leaf3/">
   <el2 min="0" max="0" tagname="node" map="big1">
    <el3 min="0" max="31" tagname="core" mask="-c%02d"/>
   </el2>
   <el2 min="1" max="4" tagname="node" map="gpu01,gpu02,gpu03,gpu04">
    <el3 min="0" max="31" tagname="core" mask="-c%02d"/>
    <el3 min="32" max="35" tagname="gpu" map="-gpu0,-gpu1,-gpu2,-gpu3"/>
   </el2>
  </el1>
  <el1 min="5" max="5" tagname="switch" map="leaf1/">
   <el2 min="5" max="12" tagname="node" map="cpu01,cpu02,cpu03,cpu04,cpu05,cpu06,cpu07,cpu08">
    <el3 min="0" max="31" tagname="core" mask="-c%02d"/>
   </el2>
  </el1>
  <el1 min="13" max="13" tagname="switch" map="leaf2/">
   <el2 min="13" max="20" tagname="node" map="cpu09,cpu10,cpu11,cpu12,cpu13,cpu14,cpu15,cpu16">
    <el3 min="0" max="31" tagname="core" mask="-c%02d"/>
   </el2>
  </el1>
 </scheme>
 <data>
  <el1 min="0" max="0" oid="empty" description="leaf3" status="switch">
   <el2 min="0" max="0" oid="empty" name="n-big1" description="32" status="up">
   </el2>
   <el2 min="1" max="1" oid="empty" name="n-gpu01" description="32" status="up">
    <el3 min="0" max="15" oid="j6" status="cpu"/>
    <el3 min="32" max="35" oid="j6" status="gpu"/>
   </el2>
   <el2 min="2" max="2" oid="empty" name="n-gpu02" description="32" status="up">
    <el3 min="0" max="1" oid="j20" status="cpu"/>
    <el3 min="16" max="16" oid="j20" status="cpu"/>
   </el2>
   <el2 min="3" max="3" oid="empty" name="n-gpu03" description="32" status="up">
   </el2>
   <el2 min="4" max="4" oid="empty" name="n-gpu04" description="32" status="up">
    <el3 min="0" max="11" oid="j7" status="cpu"/>
    <el3 min="32" max="34" oid="j7" status="gpu"/>
   </el2>
  </el1>
  <el1 min="5" max="5" oid="empty" description="leaf1" status="switch">
   <el2 min="5" max="5" oid="empty" name="n-cpu01" description="32" status="up">
    <el3 min="0" max="31" oid="j1" status="cpu"/>
   </el2>
   <el2 min="6" max="6" oid="empty" name="n-cpu02" description="32" status="up">
    <el3 min="0" max="31" oid="j1" status="cpu"/>
   </el2>
   <el2 min="7" max="7" oid="empty" name="n-cpu03" description="32" status="up">
    <el3 min="0" max="31" oid="j1" status="cpu"/>
   </el2>
   <el2 min="8" max="8" oid="empty" name="n-cpu04" description="32" status="up">
    <el3 min="0" max="31" oid="j1" status="cpu"/>
   </el2>
   <el2 min="9" max="9" oid="empty" name="n-cpu05" description="32" status="up">
    <el3 min="0" max="31" oid="j2" status="cpu"/>
   </el2>
   <el2 min="10" max="10" oid="empty" name="n-cpu06" description="32" status="up">
    <el3 min="0" max="31" oid="j2" status="cpu"/>
   </el2>
   <el2 min="11" max="11" oid="empty" name="n-cpu07" description="32" status="up">
    <el3 min="0" max="31" oid="j3" status="cpu"/>
   </el2>
   <el2 min="12" max="12" oid="empty" name="n-cpu08" description="32" status="up">
    <el3 min="0" max="31" oid="j3" status="cpu"/>
   </el2>
  </el1>
  <el1 min="13" max="13" oid="empty" description="leaf2" status="switch">
   <el2 min="13" max="13" oid="empty" name="n-cpu09" description="32" status="up">
    <el3 min="0" max="31" oid="j3" status="cpu"/>
   </el2>
   <el2 min="14" max="14" oid="empty" name="n-cpu10" description="32" status="up">
    <el3 min="0" max="1" oid="j4" status="cpu"/>
    <el3 min="2" max="5" oid="j5" status="cpu"/>
    <el3 min="16" max="17" oid="j4" status="cpu"/>
    <el3 min="18" max="21" oid="j5" status="cpu"/>
   </el2>
   <el2 min="15" max="15" oid="empty" name="n-cpu11" description="32" status="up">
   </el2>
   <el2 min="16" max="16" oid="empty" name="n-cpu12" description="32" status="up">
   </el2>
   <el2 min="17" max="17" oid="empty" name="n-cpu13" description="32" status="up">
    <el3 min="0" max="31" oid="j8" status="cpu"/>
   </el2>
   <el2 min="18" max="18" oid="empty" name="n-cpu14" description="32" status="up">
   </el2>
   <el2 min="19" max="19" oid="empty" name="n-cpu15" description="32" status="up">
    <el3 min="0" max="31" oid="j9" status="cpu"/>
   </el2>
   <el2 min="20" max="20" oid="empty" name="n-cpu16" description="32" status="up">
    <el3 min="0" max="31" oid="j9" status="cpu"/>
   </el2>
  </el1>
 </data>
</nodedisplay>
<nodedisplaylayout id="lml_slurm" gid="org.eclipse.ptp.rm.lml.ui.SystemMonitorView">
 <el0 cols="2" maxlevel="3" hgap="5" vgap="5" border="0">
  <el1 min="0" max="13" cols="3" maxlevel="3" hgap="3" vgap="3" showtitle="true" showfulltitle="false" titlebackground="#C4D7EC" background="#D9DEE3" bordercolor="#445566">
   <el2 min="0" max="0" cols="8" maxlevel="3" showtitle="true" showfulltitle="false" titlebackground="#E8E8E8" background="#C8C8C8" border="0">
    <el3 min="0" max="31" border="0" mouseborder="1"/>
   </el2>
   <el2 min="1" max="4" cols="6" maxlevel="3" showtitle="true" showfulltitle="false" titlebackground="#E8E8E8" background="#C8C8C8" border="0">
    <el3 min="0" max="35" border="0" mouseborder="1"/>
   </el2>
   <el2 min="5" max="20" cols="8" maxlevel="3" showtitle="true" showfulltitle="false" titlebackground="#E8E8E8" background="#C8C8C8" border="0">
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
 <column cid="12" pos="11" width="0.1" active="false" key="state"/>
 <column cid="13" pos="12" width="0.15" active="false" key="reason"/>
 <column cid="14" pos="13" width="0.08" active="false" key="nodes"/>
 <column cid="15" pos="14" width="0.2" active="false" key="nodelist"/>
 <column cid="16" pos="15" width="0.1" active="false" key="totalgpus"/>
 <column cid="17" pos="16" width="0.1" active="false" key="switches"/>
</tablelayout>
<tablelayout id="tl_WAIT" gid="org.eclipse.ptp.rm.lml.ui.InactiveJobsView" contenthint="jobs">
 <column cid="1" pos="0" width="0.1" active="true" key="step"/>
 <column cid="2" pos="1" width="0.09" active="true" key="owner"/>
 <column cid="3" pos="2" width="0.08" active="true" key="queue"/>
 <column cid="4" pos="3" width="0.08" active="true" key="wall"/>
 <column cid="5" pos="4" width="0.185" active="true" key="queuedate"/>
 <column cid="6" pos="5" width="0.185" active="true" key="dispatchdate"/>
 <column cid="7" pos="6" width="0.105" active="true" key="totalcores"/>
 <column cid="8" pos="7" width="0.11" active="true" key="status">
  <pattern>
   <select rel="!=" value="RUNNING"/>
  </pattern>
 </column>
 <column cid="9" pos="8" width="0.15" active="false" key="name"/>
 <column cid="10" pos="9" width="0.1" active="false" key="account"/>
 <column cid="11" pos="10" width="0.1" active="false" key="qos"/>
 <column cid="12" pos="11" width="0.1" active="false" key="state"/>
 <column cid="13" pos="12" width="0.15" active="false" key="reason"/>
 <column cid="14" pos="13" width="0.08" active="false" key="nodes"/>
 <column cid="15" pos="14" width="0.2" active="false" key="nodelist"/>
 <column cid="16" pos="15" width="0.1" active="false" key="totalgpus"/>
 <column cid="17" pos="16" width="0.1" active="false" key="switches"/>
</tablelayout>
</lml:lgui>
