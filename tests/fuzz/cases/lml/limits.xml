<?xml version="1.0" encoding="UTF-8"?>
<lml:lgui xmlns:lml="http://eclipse.org/ptp/lml" version="1.1">
<objects>
 <object id="sys" type="system" name="cluster"/>
 <object id="empty" type="job" name="Empty job" color="#FFFFFF"/>
 <object id="busy" type="job" name="not visible to you" color="#8E99A4"/>
 <object id="n-n1" type="node" name="n1"/>
 <object id="m-chem" type="class" name="chem"/>
 <object id="m-lab_2Fbackup_2Fgpu" type="class" name="lab/backup/gpu"/>
 <object id="ql-every" type="class" name="every"/>
 <object id="qu-every_2Faccount_2Flab" type="class" name="every/account/lab"/>
 <object id="qu-every_2Fuser_2Fbackup" type="class" name="every/user/backup"/>
</objects>
<information>
 <info oid="sys" type="short">
  <data key="generator" value="lml_slurm"/>
  <data key="format" value="3"/>
  <data key="listings" value="associations,qos_limits"/>
  <data key="motd" value="Click a title to zoom in, and a core for its job or its node's reason.&#10;White: free. Light grey: in use by a job that you may not see.&#10;Dark green: stranded, for want of a CPU or memory. Slate: not for jobs now. Dark purple: unknown.&#10;Dark red: down. Dark grey: drained. Brown: draining. Dark blue: reserved. Black: powered down."/>
 </info>
 <info oid="n-n1" type="short">
  <data key="node" value="n1"/>
  <data key="state" value="IDLE"/>
  <data key="cpus" value="4"/>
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
 <info oid="m-lab_2Fbackup_2Fgpu" type="short">
  <data key="association" value="lab/backup/gpu"/>
  <data key="account" value="lab"/>
  <data key="user" value="backup"/>
  <data key="partition" value="gpu"/>
  <data key="flags" value="default"/>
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
  <data key="unknown" value="qos,exact_fairshare"/>
 </info>
 <info oid="ql-every" type="short">
  <data key="qos" value="every"/>
  <data key="priority" value="7"/>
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
  <data key="unknown" value="flags"/>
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
</table>
<nodedisplay id="org.eclipse.ptp.rm.lml.ui.SystemMonitorView" title="cluster">
 <scheme>
  <el1 min="0" max="0" tagname="node" map="n1">
   <el2 min="0" max="3" tagname="core" mask="-c%02d"/>
  </el1>
 </scheme>
 <data>
  <el1 min="0" max="0" oid="empty" name="n-n1" description="4" status="up">
  </el1>
 </data>
</nodedisplay>
<nodedisplaylayout id="lml_slurm" gid="org.eclipse.ptp.rm.lml.ui.SystemMonitorView">
 <el0 cols="1" maxlevel="2" hgap="5" vgap="5" border="0">
  <el1 min="0" max="0" cols="2" maxlevel="2" showtitle="true" showfulltitle="false" titlebackground="#E8E8E8" background="#C8C8C8" border="0">
   <el2 min="0" max="3" border="0" mouseborder="1"/>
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
