<?xml version="1.0" encoding="UTF-8"?>
<lml:lgui xmlns:lml="http://eclipse.org/ptp/lml" version="1.1">
<objects>
 <object id="sys" type="system" name="cluster"/>
 <object id="empty" type="job" name="Empty job" color="#FFFFFF"/>
 <object id="busy" type="job" name="not visible to you" color="#8E99A4"/>
 <object id="unavailable" type="job" name="none (not for jobs now)" color="#3F5A66"/>
 <object id="unknown" type="job" name="unknown" color="#6B4E71"/>
 <object id="n-n01" type="node" name="none (n01 unknown)" color="#6B4E71"/>
 <object id="n-n02" type="node" name="none (n02 unknown)" color="#6B4E71"/>
 <object id="n-n03" type="node" name="none (n03 unknown)" color="#6B4E71"/>
 <object id="n-n04" type="node" name="none (n04 unknown)" color="#6B4E71"/>
 <object id="s-sw-b8599f0300000010" type="partmap" name="sw-b8599f0300000010"/>
 <object id="s-sw-b8599f0300000020" type="partmap" name="sw-b8599f0300000020"/>
 <object id="s-sw-b8599f0300000030" type="partmap" name="sw-b8599f0300000030"/>
 <object id="c-sw-b8599f0300000010" type="partmap" name="sw-b8599f0300000010"/>
 <object id="c-sw-b8599f0300000020" type="partmap" name="sw-b8599f0300000020"/>
 <object id="c-sw-b8599f0300000030" type="partmap" name="sw-b8599f0300000030"/>
 <object id="c-sw-b8599f0300000040" type="partmap" name="sw-b8599f0300000040"/>
</objects>
<information>
 <info oid="sys" type="short">
  <data key="generator" value="lml_slurm"/>
  <data key="format" value="3"/>
  <data key="motd" value="cluster&#10;&#10;Click a title to zoom in, and a core for its job or its node. GPUs have a black frame.&#10;White: free. Light grey: in use by a job that you may not see.&#10;Dark green: stranded, for want of a CPU or memory. Slate: not for jobs now. Dark purple: unknown.&#10;Dark red: down. Dark grey: drained. Brown: draining. Dark blue: reserved. Black: powered down."/>
 </info>
 <info oid="n-n01" type="short">
  <data key="spare" value="1 CPU unknown: the state does not say whether a job could get them"/>
  <data key="node" value="n01"/>
  <data key="state" value="UNKNOWN"/>
  <data key="cpus" value="1"/>
 </info>
 <info oid="n-n02" type="short">
  <data key="spare" value="1 CPU unknown: the state does not say whether a job could get them"/>
  <data key="node" value="n02"/>
  <data key="state" value="UNKNOWN"/>
  <data key="cpus" value="1"/>
 </info>
 <info oid="n-n03" type="short">
  <data key="spare" value="1 CPU unknown: the state does not say whether a job could get them"/>
  <data key="node" value="n03"/>
  <data key="state" value="UNKNOWN"/>
  <data key="cpus" value="1"/>
 </info>
 <info oid="n-n04" type="short">
  <data key="spare" value="1 CPU unknown: the state does not say whether a job could get them"/>
  <data key="node" value="n04"/>
  <data key="state" value="UNKNOWN"/>
  <data key="cpus" value="1"/>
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
  <data key="cable" value="[1] 4xSDR sw-b8599f0300000030[1]"/>
  <data key="cable" value="[2] 4xSDR sw-b8599f0300000040[1]"/>
  <data key="cable" value="[3] 4xSDR n01/HCA-1[1]"/>
  <data key="cable" value="[4] 4xSDR n02/HCA-1[1]"/>
 </info>
 <info oid="c-sw-b8599f0300000020" type="short">
  <data key="switch" value="sw-b8599f0300000020"/>
  <data key="nodelist" value="n[03-04]"/>
  <data key="switches" value="sw-b8599f[0300000030,0300000040]"/>
  <data key="description" value="Quantum Mellanox Technologies"/>
  <data key="guid" value="0xb8599f0300000020"/>
  <data key="cable" value="[1] 4xSDR sw-b8599f0300000030[2]"/>
  <data key="cable" value="[2] 4xSDR sw-b8599f0300000040[2]"/>
  <data key="cable" value="[3] 4xSDR n03/HCA-1[1]"/>
  <data key="cable" value="[4] 4xSDR n04/HCA-1[1]"/>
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
</table>
<nodedisplay id="org.eclipse.ptp.rm.lml.ui.SystemMonitorView" title="cluster" description="sw-b8599f0300000030">
 <scheme>
  <el1 min="0" max="0" tagname="switch" map="sw-b8599f0300000010/">
   <el2 min="0" max="1" tagname="node" map="n01,n02">
    <el3 min="0" max="0" tagname="core" mask="-c%02d"/>
   </el2>
  </el1>
  <el1 min="2" max="2" tagname="switch" map="sw-b8599f0300000020/">
   <el2 min="2" max="3" tagname="node" map="n03,n04">
    <el3 min="0" max="0" tagname="core" mask="-c%02d"/>
   </el2>
  </el1>
 </scheme>
 <data>
  <el1 min="0" max="0" oid="empty" description="sw-b8599f0300000010" status="switch">
   <el2 min="0" max="0" oid="n-n01" name="n-n01" description="1" status="up">
   </el2>
   <el2 min="1" max="1" oid="n-n02" name="n-n02" description="1" status="up">
   </el2>
  </el1>
  <el1 min="2" max="2" oid="empty" description="sw-b8599f0300000020" status="switch">
   <el2 min="2" max="2" oid="n-n03" name="n-n03" description="1" status="up">
   </el2>
   <el2 min="3" max="3" oid="n-n04" name="n-n04" description="1" status="up">
   </el2>
  </el1>
 </data>
</nodedisplay>
<nodedisplaylayout id="lml_slurm" gid="org.eclipse.ptp.rm.lml.ui.SystemMonitorView">
 <el0 cols="2" maxlevel="3" hgap="5" vgap="5" border="0">
  <el1 min="0" max="2" cols="1" maxlevel="3" hgap="3" vgap="3" showtitle="true" showfulltitle="false" titlebackground="#C4D7EC" background="#D9DEE3" bordercolor="#445566">
   <el2 min="0" max="3" cols="1" maxlevel="3" showtitle="true" showfulltitle="false" titlebackground="#E8E8E8" background="#C8C8C8" border="0">
    <el3 min="0" max="0" border="0" mouseborder="1"/>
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
