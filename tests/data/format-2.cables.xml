<?xml version="1.0" encoding="UTF-8"?>
<lml:lgui xmlns:lml="http://eclipse.org/ptp/lml" version="1.1">
<objects>
 <object id="sys" type="system" name="cluster"/>
 <object id="empty" type="job" name="Empty job" color="#FFFFFF"/>
 <object id="busy" type="job" name="not visible to you" color="#8E99A4"/>
 <object id="n-n1" type="node" name="n1"/>
 <object id="n-n2" type="node" name="n2"/>
 <object id="n-n3" type="node" name="n3"/>
 <object id="n-n4" type="node" name="n4"/>
 <object id="n-n5" type="node" name="n5"/>
 <object id="n-n6" type="node" name="n6"/>
 <object id="s-leaf1-0002c90300000010" type="partmap" name="leaf1-0002c90300000010"/>
 <object id="s-leaf2-0002c90300000020" type="partmap" name="leaf2-0002c90300000020"/>
 <object id="s-leaf3-0002c90300000030" type="partmap" name="leaf3-0002c90300000030"/>
 <object id="s-spine1-0002c903000000a0" type="partmap" name="spine1-0002c903000000a0"/>
 <object id="c-leaf1-0002c90300000010" type="partmap" name="leaf1-0002c90300000010"/>
 <object id="c-leaf2-0002c90300000020" type="partmap" name="leaf2-0002c90300000020"/>
 <object id="c-leaf3-0002c90300000030" type="partmap" name="leaf3-0002c90300000030"/>
 <object id="c-spine1-0002c903000000a0" type="partmap" name="spine1-0002c903000000a0"/>
 <object id="c-spine2-0002c903000000b0" type="partmap" name="spine2-0002c903000000b0"/>
</objects>
<information>
 <info oid="sys" type="short">
  <data key="generator" value="lml_slurm"/>
  <data key="format" value="2"/>
  <data key="motd" value="Click a title to zoom in, and a core for its job or its node's reason.&#10;White: free. Light grey: in use by a job that you may not see.&#10;Dark green: stranded, for want of a CPU or memory. Slate: not for jobs now. Dark purple: unknown.&#10;Dark red: down. Dark grey: drained. Brown: draining. Dark blue: reserved. Black: powered down."/>
 </info>
 <info oid="n-n1" type="short">
  <data key="node" value="n1"/>
  <data key="state" value="UNKNOWN"/>
  <data key="cpus" value="1"/>
 </info>
 <info oid="n-n2" type="short">
  <data key="node" value="n2"/>
  <data key="state" value="UNKNOWN"/>
  <data key="cpus" value="1"/>
 </info>
 <info oid="n-n3" type="short">
  <data key="node" value="n3"/>
  <data key="state" value="UNKNOWN"/>
  <data key="cpus" value="1"/>
 </info>
 <info oid="n-n4" type="short">
  <data key="node" value="n4"/>
  <data key="state" value="UNKNOWN"/>
  <data key="cpus" value="1"/>
 </info>
 <info oid="n-n5" type="short">
  <data key="node" value="n5"/>
  <data key="state" value="UNKNOWN"/>
  <data key="cpus" value="1"/>
 </info>
 <info oid="n-n6" type="short">
  <data key="node" value="n6"/>
  <data key="state" value="UNKNOWN"/>
  <data key="cpus" value="1"/>
 </info>
 <info oid="s-leaf1-0002c90300000010" type="short">
  <data key="switch" value="leaf1-0002c90300000010"/>
  <data key="nodelist" value="n[1-2]"/>
  <data key="description" value="leaf1"/>
  <data key="guid" value="0x0002c90300000010"/>
 </info>
 <info oid="s-leaf2-0002c90300000020" type="short">
  <data key="switch" value="leaf2-0002c90300000020"/>
  <data key="nodelist" value="n[3-4]"/>
  <data key="description" value="leaf2"/>
  <data key="guid" value="0x0002c90300000020"/>
 </info>
 <info oid="s-leaf3-0002c90300000030" type="short">
  <data key="switch" value="leaf3-0002c90300000030"/>
  <data key="nodelist" value="n[5-6]"/>
  <data key="description" value="leaf3"/>
  <data key="guid" value="0x0002c90300000030"/>
 </info>
 <info oid="s-spine1-0002c903000000a0" type="short">
  <data key="switch" value="spine1-0002c903000000a0"/>
  <data key="switches" value="leaf1-0002c90300000010,leaf2-0002c90300000020,leaf3-0002c90300000030"/>
  <data key="description" value="spine1"/>
  <data key="guid" value="0x0002c903000000a0"/>
 </info>
 <info oid="c-leaf1-0002c90300000010" type="short">
  <data key="switch" value="leaf1-0002c90300000010"/>
  <data key="nodelist" value="n[1-2]"/>
  <data key="switches" value="spine1-0002c903000000a0,spine2-0002c903000000b0"/>
  <data key="description" value="leaf1"/>
  <data key="guid" value="0x0002c90300000010"/>
  <data key="cable" value="[1] 4xHDR n1/mlx5_0[1]"/>
  <data key="cable" value="[2] 4xHDR n2/mlx5_0[1]"/>
  <data key="cable" value="[3] 1xHDR spine1-0002c903000000a0[1]"/>
  <data key="cable" value="[4] 4xHDR spine1-0002c903000000a0[2]"/>
  <data key="cable" value="[5] 4xHDR spine2-0002c903000000b0[1]"/>
  <data key="cable" value="[6] 4xHDR spine2-0002c903000000b0[2]"/>
 </info>
 <info oid="c-leaf2-0002c90300000020" type="short">
  <data key="switch" value="leaf2-0002c90300000020"/>
  <data key="nodelist" value="n[3-4]"/>
  <data key="switches" value="spine1-0002c903000000a0,spine2-0002c903000000b0"/>
  <data key="description" value="leaf2"/>
  <data key="guid" value="0x0002c90300000020"/>
  <data key="cable" value="[1] 4xEDR n3/mlx5_0[1]"/>
  <data key="cable" value="[2] 4xHDR n4/mlx5_0[1]"/>
  <data key="cable" value="[3] 4xHDR spine1-0002c903000000a0[3]"/>
  <data key="cable" value="[4] 4xHDR spine1-0002c903000000a0[4]"/>
  <data key="cable" value="[5] 4xHDR spine2-0002c903000000b0[3]"/>
  <data key="cable" value="[6] 4xHDR spine2-0002c903000000b0[4]"/>
 </info>
 <info oid="c-leaf3-0002c90300000030" type="short">
  <data key="switch" value="leaf3-0002c90300000030"/>
  <data key="nodelist" value="n[5-6]"/>
  <data key="switches" value="spine1-0002c903000000a0,spine2-0002c903000000b0"/>
  <data key="description" value="leaf3"/>
  <data key="guid" value="0x0002c90300000030"/>
  <data key="cable" value="[1] 4xHDR n5/mlx5_0[1]"/>
  <data key="cable" value="[2] 4xHDR n6/mlx5_0[1]"/>
  <data key="cable" value="[3] 4xHDR spine1-0002c903000000a0[5]"/>
  <data key="cable" value="[4] 4xHDR spine1-0002c903000000a0[6]"/>
  <data key="cable" value="[5] 4xHDR spine2-0002c903000000b0[5]"/>
 </info>
 <info oid="c-spine1-0002c903000000a0" type="short">
  <data key="switch" value="spine1-0002c903000000a0"/>
  <data key="description" value="spine1"/>
  <data key="guid" value="0x0002c903000000a0"/>
 </info>
 <info oid="c-spine2-0002c903000000b0" type="short">
  <data key="switch" value="spine2-0002c903000000b0"/>
  <data key="description" value="spine2"/>
  <data key="guid" value="0x0002c903000000b0"/>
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
<nodedisplay id="org.eclipse.ptp.rm.lml.ui.SystemMonitorView" title="cluster" description="spine1-0002c903000000a0">
 <scheme>
  <el1 min="0" max="0" tagname="switch" map="leaf1-0002c90300000010/">
   <el2 min="0" max="1" tagname="node" map="n1,n2">
    <el3 min="0" max="0" tagname="core" mask="-c%02d"/>
   </el2>
  </el1>
  <el1 min="2" max="2" tagname="switch" map="leaf2-0002c90300000020/">
   <el2 min="2" max="3" tagname="node" map="n3,n4">
    <el3 min="0" max="0" tagname="core" mask="-c%02d"/>
   </el2>
  </el1>
  <el1 min="4" max="4" tagname="switch" map="leaf3-0002c90300000030/">
   <el2 min="4" max="5" tagname="node" map="n5,n6">
    <el3 min="0" max="0" tagname="core" mask="-c%02d"/>
   </el2>
  </el1>
 </scheme>
 <data>
  <el1 min="0" max="0" oid="empty" description="leaf1-0002c90300000010" status="switch">
   <el2 min="0" max="0" oid="empty" name="n-n1" description="1" status="up">
   </el2>
   <el2 min="1" max="1" oid="empty" name="n-n2" description="1" status="up">
   </el2>
  </el1>
  <el1 min="2" max="2" oid="empty" description="leaf2-0002c90300000020" status="switch">
   <el2 min="2" max="2" oid="empty" name="n-n3" description="1" status="up">
   </el2>
   <el2 min="3" max="3" oid="empty" name="n-n4" description="1" status="up">
   </el2>
  </el1>
  <el1 min="4" max="4" oid="empty" description="leaf3-0002c90300000030" status="switch">
   <el2 min="4" max="4" oid="empty" name="n-n5" description="1" status="up">
   </el2>
   <el2 min="5" max="5" oid="empty" name="n-n6" description="1" status="up">
   </el2>
  </el1>
 </data>
</nodedisplay>
<nodedisplaylayout id="lml_slurm" gid="org.eclipse.ptp.rm.lml.ui.SystemMonitorView">
 <el0 cols="2" maxlevel="3" hgap="5" vgap="5" border="0">
  <el1 min="0" max="4" cols="2" maxlevel="3" hgap="3" vgap="3" showtitle="true" showfulltitle="false" titlebackground="#C4D7EC" background="#D9DEE3" bordercolor="#445566">
   <el2 min="0" max="5" cols="1" maxlevel="3" showtitle="true" showfulltitle="false" titlebackground="#E8E8E8" background="#C8C8C8" border="0">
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
