<?xml version="1.0" encoding="UTF-8"?>
<lml:lgui xmlns:lml="http://eclipse.org/ptp/lml" version="1.1">
<objects>
 <object id="sys" type="system" name="cluster"/>
 <object id="empty" type="job" name="Empty job" color="#FFFFFF"/>
 <object id="busy" type="job" name="not visible to you" color="#8E99A4"/>
 <object id="unavailable" type="job" name="none (not for jobs now)" color="#3F5A66"/>
 <object id="unknown" type="job" name="unknown" color="#6B4E71"/>
 <object id="n-n1" type="node" name="none (n1 draining)" color="#8A5A00"/>
 <object id="j5" type="job" name="5" color="#FAA0D0"/>
 <object id="j6" type="job" name="6" color="#8DF26E"/>
 <object id="j7" type="job" name="7" color="#453ED6"/>
 <object id="j8" type="job" name="8" color="#FABEA0"/>
 <object id="j9" type="job" name="9" color="#6EF2C2"/>
 <object id="p-p" type="partition" name="p"/>
 <object id="p-q" type="partition" name="q"/>
 <object id="r-r" type="reservation" name="r"/>
 <object id="l-dft" type="class" name="dft"/>
 <object id="s-rack1" type="partmap" name="rack1"/>
</objects>
<information>
 <info oid="sys" type="short">
  <data key="generator" value="lml_slurm"/>
  <data key="format" value="3"/>
  <data key="time" value="2026-03-10 12:00:00"/>
  <data key="time_epoch" value="1773144000"/>
  <data key="block_sizes" value="1"/>
  <data key="next_job_id" value="10"/>
  <data key="listings" value="config,jobs,partitions,reservations,licenses"/>
  <data key="default_mem_per_cpu" value="100"/>
  <data key="default_mem_per_gpu" value="3000"/>
  <data key="default_cpus_per_gpu" value="2"/>
  <data key="max_mem_per_node" value="9000"/>
  <data key="max_switch_wait" value="600"/>
  <data key="backfill_interval" value="10"/>
  <data key="backfill_depth" value="100"/>
  <data key="backfill_user_depth" value="5"/>
  <data key="backfill_assoc_depth" value="6"/>
  <data key="backfill_part_depth" value="7"/>
  <data key="backfill_user_part_depth" value="4"/>
  <data key="mcs_plugin" value="user"/>
  <data key="scheduling_flags" value="topo_optional"/>
  <data key="unmodelled" value="SchedulerParameters=bf_licenses"/>
  <data key="motd" value="cluster at 2026-03-10 12:00:00&#10;&#10;Click a title to zoom in, and a core for its job or its node. GPUs have a black frame.&#10;White: free. Light grey: in use by a job that you may not see.&#10;Dark green: stranded, for want of a CPU or memory. Slate: not for jobs now. Dark purple: unknown.&#10;Dark red: down. Dark grey: drained. Brown: draining. Dark blue: reserved. Black: powered down."/>
 </info>
 <info oid="n-n1" type="short">
  <data key="node" value="n1"/>
  <data key="state" value="MIXED+DRAIN"/>
  <data key="reason" value="fans"/>
  <data key="reason_user" value="root"/>
  <data key="reason_time" value="2026-03-09 23:46:40"/>
  <data key="reason_time_epoch" value="1773100000"/>
  <data key="cpus" value="4"/>
  <data key="gpus" value="2"/>
  <data key="gres" value="gpu:2"/>
  <data key="memory" value="9000"/>
  <data key="features" value="a,b"/>
  <data key="active_features" value="a"/>
  <data key="system_cpus" value="1"/>
  <data key="system_memory" value="100"/>
  <data key="hidden_cpus" value="2"/>
  <data key="hidden_memory" value="2000"/>
  <data key="unknown_use" value="gpus"/>
  <data key="hostname" value="host1"/>
  <data key="topology" value="racks:rack1"/>
  <data key="mcs_label" value="ann"/>
  <data key="gpu_sockets" value="=0"/>
  <data key="restricted_cores" value="0-1"/>
  <data key="restricted_per_gpu" value="1"/>
  <data key="tmp_disk" value="500"/>
  <data key="unmodelled" value="GresDrain"/>
 </info>
 <info oid="j5" type="short">
  <data key="step" value="5"/>
  <data key="status" value="COMPLETED"/>
  <data key="id" value="5"/>
  <data key="state" value="COMPLETED"/>
  <data key="dispatchdate" value="2026-03-09 23:46:40"/>
  <data key="dispatchdate_epoch" value="1773100000"/>
  <data key="enddate" value="2026-03-09 23:47:40"/>
  <data key="enddate_epoch" value="1773100060"/>
 </info>
 <info oid="j6" type="short">
  <data key="step" value="6"/>
  <data key="status" value="RUNNING"/>
  <data key="outage" value="n1 is draining: fans"/>
  <data key="id" value="6"/>
  <data key="state" value="RUNNING"/>
  <data key="queuedate" value="2026-03-10 11:43:20"/>
  <data key="queuedate_epoch" value="1773143000"/>
  <data key="dispatchdate" value="2026-03-10 11:45:00"/>
  <data key="dispatchdate_epoch" value="1773143100"/>
  <data key="preemptdate" value="2026-03-10 11:45:00"/>
  <data key="preemptdate_epoch" value="1773143100"/>
  <data key="preempted" value="2026-03-10 11:59:50"/>
  <data key="preempted_epoch" value="1773143990"/>
  <data key="rundate" value="2026-03-10 11:55:00"/>
  <data key="rundate_epoch" value="1773143700"/>
  <data key="ran" value="300"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="1"/>
  <data key="totalmemory" value="1000"/>
  <data key="nodelist" value="n1"/>
  <data key="alloc" value="n1/x1/"/>
  <data key="alloc_memory" value="1000"/>
  <data key="held_licenses" value="dft:2"/>
 </info>
 <info oid="j7" type="short">
  <data key="step" value="7"/>
  <data key="status" value="SUBMITTED"/>
  <data key="id" value="7"/>
  <data key="state" value="PENDING"/>
  <data key="expecteddate" value="2026-03-10 13:40:00"/>
  <data key="expecteddate_epoch" value="1773150000"/>
  <data key="nodes" value="2"/>
  <data key="totalcores" value="16"/>
  <data key="totalgpus" value="8"/>
  <data key="min_nodes" value="2"/>
  <data key="max_nodes" value="4"/>
  <data key="sockets_per_node" value="2"/>
  <data key="tasks" value="8"/>
  <data key="tasks_per_node" value="4"/>
  <data key="tasks_per_core" value="1"/>
  <data key="tasks_per_gpu" value="1"/>
  <data key="cpus_per_task" value="2"/>
  <data key="cpus_per_gpu" value="2"/>
  <data key="threads_per_core" value="1"/>
  <data key="mem_per_node" value="2048"/>
  <data key="gres_per_job" value="gpu:8"/>
  <data key="gres_per_socket" value="gpu:1"/>
  <data key="gres_per_task" value="gpu:1"/>
  <data key="max_switches" value="1"/>
  <data key="switch_wait" value="300"/>
 </info>
 <info oid="j8" type="short">
  <data key="step" value="8"/>
  <data key="status" value="SUBMITTED"/>
  <data key="id" value="8"/>
  <data key="name" value="x"/>
  <data key="owner" value="ann"/>
  <data key="state" value="PENDING"/>
  <data key="priority" value="1"/>
  <data key="mem_per_gpu" value="4000"/>
  <data key="options" value="per-socket,tmp,segment"/>
  <data key="more_options" value="spread-segments"/>
  <data key="segment" value="2"/>
  <data key="cores_per_socket" value="2"/>
  <data key="tasks_per_socket" value="1"/>
  <data key="tmp_disk" value="100"/>
  <data key="prefer" value="a"/>
  <data key="mcs_label" value="ann"/>
  <data key="unmodelled" value="Reboot"/>
 </info>
 <info oid="j9" type="short">
  <data key="step" value="9"/>
  <data key="status" value="SUBMITTED"/>
  <data key="id" value="9"/>
  <data key="state" value="PENDING"/>
  <data key="reason" value="Dependency"/>
  <data key="dependency" value="afterok:7(unfulfilled)"/>
 </info>
 <info oid="p-p" type="short">
  <data key="partition" value="p"/>
  <data key="state" value="UP"/>
  <data key="nodelist" value="n1"/>
  <data key="topology" value="racks"/>
  <data key="oversubscribe" value="FORCE:2"/>
  <data key="default_time" value="3600"/>
  <data key="min_nodes" value="2"/>
  <data key="max_nodes" value="4"/>
  <data key="max_cpus_per_node" value="2"/>
  <data key="select_parameters" value="socket"/>
  <data key="default_mem_per_node" value="500"/>
  <data key="default_mem_per_gpu" value="1000"/>
  <data key="default_cpus_per_gpu" value="1"/>
  <data key="max_mem_per_cpu" value="1000"/>
  <data key="qos" value="small"/>
  <data key="allow_groups" value="staff"/>
  <data key="allow_accounts" value="ml"/>
  <data key="allow_qos" value="high"/>
  <data key="more_flags" value="lln"/>
  <data key="max_cpus_per_socket" value="1"/>
  <data key="unmodelled" value="AllocNodes"/>
 </info>
 <info oid="p-q" type="short">
  <data key="partition" value="q"/>
  <data key="state" value="UP"/>
  <data key="nodelist" value="n1"/>
  <data key="max_mem_per_node" value="2000"/>
  <data key="deny_accounts" value="ml"/>
  <data key="deny_qos" value="low"/>
 </info>
 <info oid="r-r" type="short">
  <data key="reservation" value="r"/>
  <data key="state" value="INACTIVE"/>
  <data key="startdate" value="2026-03-11 03:33:20"/>
  <data key="startdate_epoch" value="1773200000"/>
  <data key="enddate" value="2026-03-11 04:33:20"/>
  <data key="enddate_epoch" value="1773203600"/>
  <data key="nodelist" value="n1"/>
  <data key="partial_nodes" value="n1"/>
  <data key="flags" value="SPEC_NODES"/>
  <data key="partition" value="p"/>
  <data key="licenses" value="dft:1"/>
  <data key="users" value="ann,-bob"/>
  <data key="groups" value="staff"/>
  <data key="accounts" value="ml"/>
  <data key="unmodelled" value="Watts"/>
 </info>
 <info oid="l-dft" type="short">
  <data key="license" value="dft"/>
  <data key="total" value="4"/>
  <data key="used" value="2"/>
  <data key="reserved" value="0"/>
  <data key="unmodelled" value="LastDeficit"/>
 </info>
 <info oid="s-rack1" type="short">
  <data key="switch" value="rack1"/>
  <data key="kind" value="block"/>
  <data key="nodelist" value="n1"/>
  <data key="block_index" value="0"/>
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
 <row oid="j6">
  <cell value="6"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="2026-03-10 11:43:20"/>
  <cell value="2026-03-10 11:45:00"/>
  <cell value="1"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="n1"/>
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
 <row oid="j7">
  <cell value="7"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="16"/>
  <cell value="SUBMITTED"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="PENDING"/>
  <cell value="?"/>
  <cell value="2"/>
  <cell value="?"/>
  <cell value="8"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="2026-03-10 13:40:00"/>
 </row>
 <row oid="j8">
  <cell value="8"/>
  <cell value="ann"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="SUBMITTED"/>
  <cell value="x"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="PENDING"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
 </row>
 <row oid="j9">
  <cell value="9"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="SUBMITTED"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="PENDING"/>
  <cell value="Dependency"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="afterok:7(unfulfilled)"/>
  <cell value="?"/>
 </row>
 <row oid="j5">
  <cell value="5"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="2026-03-09 23:46:40"/>
  <cell value="?"/>
  <cell value="COMPLETED"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="COMPLETED"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
 </row>
</table>
<nodedisplay id="org.eclipse.ptp.rm.lml.ui.SystemMonitorView" title="cluster" description="rack1">
 <scheme>
  <el1 min="0" max="0" tagname="node" map="n1">
   <el2 min="0" max="3" tagname="core" mask="-c%02d"/>
   <el2 min="4" max="5" tagname="gpu" map="-gpu0,-gpu1"/>
  </el1>
 </scheme>
 <data>
  <el1 min="0" max="0" oid="n-n1" name="n-n1" description="4" status="draining">
   <el2 min="0" max="0" oid="j6" status="cpu"/>
   <el2 min="1" max="2" oid="busy" status="cpu"/>
  </el1>
 </data>
</nodedisplay>
<nodedisplaylayout id="lml_slurm" gid="org.eclipse.ptp.rm.lml.ui.SystemMonitorView">
 <el0 cols="1" maxlevel="2" hgap="5" vgap="5" border="0">
  <el1 min="0" max="0" cols="2" maxlevel="2" showtitle="true" showfulltitle="false" titlebackground="#E8E8E8" background="#C8C8C8" border="2" bordercolor="#8A5A00">
   <el2 min="0" max="3" border="0" mouseborder="1"/>
   <el2 min="4" max="5" border="2" mouseborder="3" showtitle="true" showfulltitle="false"/>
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
