<?xml version="1.0" encoding="UTF-8"?>
<lml:lgui xmlns:lml="http://eclipse.org/ptp/lml" version="1.1">
<objects>
 <object id="sys" type="system" name="old"/>
 <object id="empty" type="job" name="Empty job" color="#FFFFFF"/>
 <object id="busy" type="job" name="not visible to you" color="#8E99A4"/>
 <object id="n-n01" type="node" name="none (n01 draining)" color="#8A5A00"/>
 <object id="n-n02" type="node" name="n02"/>
 <object id="n-n03" type="node" name="n03"/>
 <object id="n-n04" type="node" name="none (n04 down)" color="#A00018"/>
 <object id="j7" type="job" name="7_[2-9%2]" color="#453ED6"/>
 <object id="j8" type="job" name="7_1" color="#FABEA0"/>
 <object id="j10" type="job" name="10+0" color="#CB3ED6"/>
 <object id="j11" type="job" name="11" color="#E5FAA0"/>
 <object id="p-low" type="partition" name="low"/>
 <object id="q-normal" type="class" name="normal"/>
 <object id="s-spare" type="partmap" name="spare"/>
 <object id="s-sw-b8599f0300000010" type="partmap" name="sw-b8599f0300000010"/>
 <object id="s-sw-b8599f0300000020" type="partmap" name="sw-b8599f0300000020"/>
 <object id="s-sw-b8599f0300000030" type="partmap" name="sw-b8599f0300000030"/>
 <object id="c-sw-b8599f0300000010" type="partmap" name="sw-b8599f0300000010"/>
 <object id="c-sw-b8599f0300000020" type="partmap" name="sw-b8599f0300000020"/>
 <object id="c-sw-b8599f0300000030" type="partmap" name="sw-b8599f0300000030"/>
 <object id="c-sw-b8599f0300000040" type="partmap" name="sw-b8599f0300000040"/>
 <object id="a7" type="job" name="7"/>
 <object id="a10" type="job" name="10"/>
</objects>
<information>
 <info oid="sys" type="short">
  <data key="generator" value="lml_slurm"/>
  <data key="format" value="1"/>
  <data key="hostname" value="old"/>
  <data key="time" value="2026-03-10 15:00:00"/>
  <data key="slurm_version" value="24.11.5"/>
  <data key="tree_width" value="16"/>
  <data key="routing" value="switch"/>
  <data key="preempt_type" value="qos"/>
  <data key="preempt_mode" value="REQUEUE"/>
  <data key="exempt_priority" value="9000"/>
  <data key="private_data" value="jobs"/>
  <data key="fabric_gaps" value="cables lead to 1 device without a record"/>
  <data key="motd" value="Click a title to zoom in, and a core for its job or its node's reason.&#10;White: idle. Light grey: in use by a job that you may not see.&#10;Dark red: down. Dark grey: drained. Brown: draining. Dark blue: reserved. Black: powered down."/>
 </info>
 <info oid="n-n01" type="short">
  <data key="node" value="n01"/>
  <data key="state" value="ALLOCATED+DRAIN"/>
  <data key="reason" value="fan &lt;2&gt; &amp; more"/>
  <data key="reason_user" value="root"/>
  <data key="reason_time" value="2026-03-10 08:00:00"/>
  <data key="cpus" value="8"/>
  <data key="cores" value="4"/>
  <data key="threads" value="2"/>
  <data key="gpus" value="4"/>
  <data key="memory" value="64000"/>
  <data key="free_memory" value="100"/>
  <data key="load" value="7.05"/>
  <data key="features" value="ib"/>
  <data key="partitions" value="low"/>
  <data key="hidden_cpus" value="4"/>
  <data key="hidden_gpus" value="1"/>
 </info>
 <info oid="n-n02" type="short">
  <data key="node" value="n02"/>
  <data key="state" value="MIXED"/>
  <data key="cpus" value="8"/>
  <data key="partitions" value="low"/>
 </info>
 <info oid="n-n03" type="short">
  <data key="node" value="n03"/>
  <data key="state" value="MIXED"/>
  <data key="cpus" value="8"/>
  <data key="partitions" value="low"/>
 </info>
 <info oid="n-n04" type="short">
  <data key="node" value="n04"/>
  <data key="state" value="DOWN"/>
  <data key="cpus" value="8"/>
  <data key="partitions" value="low"/>
 </info>
 <info oid="j7" type="short">
  <data key="step" value="7_[2-9%2]"/>
  <data key="status" value="SUBMITTED"/>
  <data key="id" value="7"/>
  <data key="array_id" value="7"/>
  <data key="array_tasks" value="2-9%2"/>
  <data key="name" value="b"/>
  <data key="owner" value="alice"/>
  <data key="queue" value="low"/>
  <data key="state" value="PENDING"/>
  <data key="reason" value="Resources"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="2"/>
  <data key="features" value="ib"/>
  <data key="licenses" value="matlab:1"/>
  <data key="required" value="n01"/>
  <data key="excluded" value="n04"/>
 </info>
 <info oid="j8" type="short">
  <data key="step" value="7_1"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="8"/>
  <data key="array_id" value="7"/>
  <data key="array_tasks" value="1"/>
  <data key="name" value="gr&#xF6;&#xDF;e"/>
  <data key="owner" value="alice"/>
  <data key="group" value="users"/>
  <data key="account" value="physics"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="low"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="5"/>
  <data key="wall" value="7200"/>
  <data key="queuedate" value="2026-03-10 13:00:00"/>
  <data key="dispatchdate" value="2026-03-10 14:00:00"/>
  <data key="preemptdate" value="2026-03-10 14:30:00"/>
  <data key="nodes" value="2"/>
  <data key="totalcores" value="8"/>
  <data key="totalgpus" value="2"/>
  <data key="nodelist" value="n[01-02]"/>
  <data key="alloc" value="n01/0-1,4-5/0,2 n02/0-3/"/>
  <data key="reservation" value="course"/>
 </info>
 <info oid="j10" type="short">
  <data key="step" value="10+0"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="10"/>
  <data key="het_id" value="10"/>
  <data key="het_offset" value="0"/>
  <data key="name" value="c"/>
  <data key="owner" value="bob"/>
  <data key="queue" value="low"/>
  <data key="state" value="RUNNING"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="2"/>
  <data key="nodelist" value="n03"/>
  <data key="alloc" value="n03/x2/"/>
 </info>
 <info oid="j11" type="short">
  <data key="step" value="11"/>
  <data key="status" value="COMPLETED"/>
  <data key="id" value="11"/>
  <data key="name" value="d"/>
  <data key="owner" value="bob"/>
  <data key="queue" value="low"/>
  <data key="state" value="FAILED"/>
  <data key="dispatchdate" value="2026-03-10 10:00:00"/>
  <data key="enddate" value="2026-03-10 11:00:00"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="1"/>
  <data key="nodelist" value="n04"/>
 </info>
 <info oid="p-low" type="short">
  <data key="partition" value="low"/>
  <data key="state" value="UP"/>
  <data key="nodelist" value="n[01-04]"/>
  <data key="preempt_mode" value="REQUEUE"/>
  <data key="tier" value="1"/>
  <data key="grace" value="60"/>
 </info>
 <info oid="q-normal" type="short">
  <data key="qos" value="normal"/>
  <data key="preempts" value="low,scavenge"/>
  <data key="preempt_mode" value="CANCEL"/>
  <data key="grace" value="30"/>
 </info>
 <info oid="s-spare" type="short">
  <data key="switch" value="spare"/>
  <data key="kind" value="block"/>
  <data key="link_speed" value="100"/>
 </info>
 <info oid="s-sw-b8599f0300000010" type="short">
  <data key="switch" value="sw-b8599f0300000010"/>
  <data key="nodelist" value="n[01-02]"/>
  <data key="description" value="Quantum Mellanox Technologies"/>
  <data key="guid" value="0xb8599f0300000010"/>
 </info>
 <info oid="s-sw-b8599f0300000020" type="short">
  <data key="switch" value="sw-b8599f0300000020"/>
  <data key="nodelist" value="n[03-04]"/>
  <data key="description" value="Quantum Mellanox Technologies"/>
  <data key="guid" value="0xb8599f0300000020"/>
 </info>
 <info oid="s-sw-b8599f0300000030" type="short">
  <data key="switch" value="sw-b8599f0300000030"/>
  <data key="switches" value="sw-b8599f[0300000010,0300000020]"/>
  <data key="description" value="Quantum Mellanox Technologies"/>
  <data key="guid" value="0xb8599f0300000030"/>
 </info>
 <info oid="c-sw-b8599f0300000010" type="short">
  <data key="switch" value="sw-b8599f0300000010"/>
  <data key="nodelist" value="n[01-02]"/>
  <data key="switches" value="sw-b8599f[0300000030,0300000040]"/>
  <data key="description" value="Quantum Mellanox Technologies"/>
  <data key="guid" value="0xb8599f0300000010"/>
 </info>
 <info oid="c-sw-b8599f0300000020" type="short">
  <data key="switch" value="sw-b8599f0300000020"/>
  <data key="nodelist" value="n[03-04]"/>
  <data key="switches" value="sw-b8599f[0300000030,0300000040]"/>
  <data key="description" value="Quantum Mellanox Technologies"/>
  <data key="guid" value="0xb8599f0300000020"/>
 </info>
 <info oid="c-sw-b8599f0300000030" type="short">
  <data key="switch" value="sw-b8599f0300000030"/>
  <data key="description" value="Quantum Mellanox Technologies"/>
  <data key="guid" value="0xb8599f0300000030"/>
 </info>
 <info oid="c-sw-b8599f0300000040" type="short">
  <data key="switch" value="sw-b8599f0300000040"/>
  <data key="description" value="Quantum Mellanox Technologies"/>
  <data key="guid" value="0xb8599f0300000040"/>
 </info>
 <info oid="a7" type="short">
  <data key="step" value="7"/>
  <data key="status" value="RUNNING"/>
  <data key="owner" value="alice"/>
 </info>
 <info oid="a10" type="short">
  <data key="step" value="10"/>
  <data key="status" value="RUNNING"/>
  <data key="owner" value="bob"/>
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
 <row oid="j8">
  <cell value="7_1"/>
  <cell value="alice"/>
  <cell value="low"/>
  <cell value="7200"/>
  <cell value="2026-03-10 13:00:00"/>
  <cell value="2026-03-10 14:00:00"/>
  <cell value="8"/>
  <cell value="RUNNING"/>
  <cell value="gr&#xF6;&#xDF;e"/>
  <cell value="physics"/>
  <cell value="normal"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="2"/>
  <cell value="n[01-02]"/>
  <cell value="2"/>
  <cell value="1"/>
 </row>
 <row oid="j10">
  <cell value="10+0"/>
  <cell value="bob"/>
  <cell value="low"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="2"/>
  <cell value="RUNNING"/>
  <cell value="c"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="RUNNING"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="n03"/>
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
 <row oid="j7">
  <cell value="7_[2-9%2]"/>
  <cell value="alice"/>
  <cell value="low"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="2"/>
  <cell value="SUBMITTED"/>
  <cell value="b"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="PENDING"/>
  <cell value="Resources"/>
  <cell value="1"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="?"/>
 </row>
 <row oid="j11">
  <cell value="11"/>
  <cell value="bob"/>
  <cell value="low"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="2026-03-10 10:00:00"/>
  <cell value="1"/>
  <cell value="COMPLETED"/>
  <cell value="d"/>
  <cell value="?"/>
  <cell value="?"/>
  <cell value="FAILED"/>
  <cell value="?"/>
  <cell value="1"/>
  <cell value="n04"/>
  <cell value="?"/>
  <cell value="?"/>
 </row>
</table>
<nodedisplay id="org.eclipse.ptp.rm.lml.ui.SystemMonitorView" title="old" description="sw-b8599f0300000030">
 <scheme>
  <el1 min="0" max="0" tagname="switch" map="sw-b8599f0300000010/">
   <el2 min="0" max="0" tagname="node" map="n01">
    <el3 min="0" max="7" tagname="core" mask="-c%02d"/>
    <el3 min="8" max="11" tagname="gpu" map="-gpu0,-gpu1,-gpu2,-gpu3"/>
   </el2>
   <el2 min="1" max="1" tagname="node" map="n02">
    <el3 min="0" max="7" tagname="core" mask="-c%02d"/>
   </el2>
  </el1>
  <el1 min="2" max="2" tagname="switch" map="sw-b8599f0300000020/">
   <el2 min="2" max="3" tagname="node" map="n03,n04">
    <el3 min="0" max="7" tagname="core" mask="-c%02d"/>
   </el2>
  </el1>
 </scheme>
 <data>
  <el1 min="0" max="0" oid="empty" description="sw-b8599f0300000010" status="switch">
   <el2 min="0" max="0" oid="n-n01" name="n-n01" description="8" status="draining">
    <el3 min="0" max="1" oid="j8" status="cpu"/>
    <el3 min="2" max="3" oid="busy" status="cpu"/>
    <el3 min="4" max="5" oid="j8" status="cpu"/>
    <el3 min="6" max="7" oid="busy" status="cpu"/>
    <el3 min="8" max="8" oid="j8" status="gpu"/>
    <el3 min="9" max="9" oid="busy" status="gpu"/>
    <el3 min="10" max="10" oid="j8" status="gpu"/>
   </el2>
   <el2 min="1" max="1" oid="empty" name="n-n02" description="8" status="up">
    <el3 min="0" max="3" oid="j8" status="cpu"/>
   </el2>
  </el1>
  <el1 min="2" max="2" oid="empty" description="sw-b8599f0300000020" status="switch">
   <el2 min="2" max="2" oid="empty" name="n-n03" description="8" status="up">
    <el3 min="0" max="1" oid="j10" status="cpu"/>
   </el2>
   <el2 min="3" max="3" oid="n-n04" name="n-n04" description="8" status="down">
   </el2>
  </el1>
 </data>
</nodedisplay>
<nodedisplaylayout id="nodedisplay" gid="org.eclipse.ptp.rm.lml.ui.SystemMonitorView">
 <el0 cols="2" maxlevel="3" hgap="5" vgap="5" border="0">
  <el1 min="0" max="0" cols="2" maxlevel="3" hgap="3" vgap="3" showtitle="true" showfulltitle="false" background="#F4F6F8" bordercolor="#445566" titlebackground="#C4D7EC">
   <el2 min="0" max="0" cols="4" maxlevel="3" showtitle="true" showfulltitle="false" titlebackground="#E8E8E8" background="#C8C8C8" bordercolor="#8A5A00" border="2">
    <el3 min="0" max="11" border="0" mouseborder="1"/>
   </el2>
   <el2 min="1" max="1" cols="4" maxlevel="3" showtitle="true" showfulltitle="false" titlebackground="#E8E8E8" background="#C8C8C8" bordercolor="#999999">
    <el3 min="0" max="7" border="0" mouseborder="1"/>
   </el2>
  </el1>
  <el1 min="2" max="2" cols="2" maxlevel="3" hgap="3" vgap="3" showtitle="true" showfulltitle="false" background="#F4F6F8" bordercolor="#445566" titlebackground="#C4D7EC">
   <el2 min="2" max="2" cols="4" maxlevel="3" showtitle="true" showfulltitle="false" titlebackground="#E8E8E8" background="#C8C8C8" bordercolor="#999999">
    <el3 min="0" max="7" border="0" mouseborder="1"/>
   </el2>
   <el2 min="3" max="3" cols="4" maxlevel="3" showtitle="true" showfulltitle="false" titlebackground="#E8E8E8" background="#C8C8C8" bordercolor="#A00018" border="2">
    <el3 min="0" max="7" border="0" mouseborder="1"/>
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
 <column cid="8" pos="7" width="0.11" active="true" key="status"/>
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
 <column cid="8" pos="7" width="0.11" active="true" key="status"/>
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
