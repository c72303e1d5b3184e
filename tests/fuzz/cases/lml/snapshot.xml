<?xml version="1.0" encoding="UTF-8"?>
<lml:lgui xmlns:lml="http://eclipse.org/ptp/lml" version="1.1">
<objects>
 <object id="sys" type="system" name="cluster"/>
 <object id="empty" type="job" name="Empty job" color="#FFFFFF"/>
 <object id="busy" type="job" name="not visible to you" color="#8E99A4"/>
 <object id="n-old1" type="node" name="old1"/>
 <object id="n-old2" type="node" name="none (old2 down)" color="#A00018"/>
 <object id="j31" type="job" name="30_1" color="#D63EC9"/>
 <object id="p-main" type="partition" name="main"/>
 <object id="s-a" type="partmap" name="a"/>
 <object id="s-t" type="partmap" name="t"/>
 <object id="a30" type="job" name="30"/>
</objects>
<information>
 <info oid="sys" type="short">
  <data key="generator" value="lml_slurm"/>
  <data key="format" value="1"/>
  <data key="time" value="2015-06-02 11:00:00"/>
  <data key="motd" value="Click a title to zoom in, and a core for its job or its node's reason.&#10;White: idle. Light grey: in use by a job that you may not see.&#10;Dark red: down. Dark grey: drained. Brown: draining. Dark blue: reserved. Black: powered down."/>
 </info>
 <info oid="n-old1" type="short">
  <data key="node" value="old1"/>
  <data key="state" value="MIXED"/>
  <data key="cpus" value="8"/>
  <data key="cores" value="8"/>
  <data key="threads" value="1"/>
  <data key="gpus" value="2"/>
  <data key="memory" value="32000"/>
  <data key="load" value="5.93"/>
  <data key="features" value="ib,fast"/>
 </info>
 <info oid="n-old2" type="short">
  <data key="node" value="old2"/>
  <data key="state" value="DOWN+NOT_RESPONDING+DRAIN"/>
  <data key="reason" value="bad DIMM, State=IDLE when slot=3 is swapped"/>
  <data key="reason_user" value="root"/>
  <data key="reason_time" value="2015-06-01 09:15:00"/>
  <data key="cpus" value="8"/>
  <data key="cores" value="8"/>
  <data key="threads" value="1"/>
  <data key="memory" value="32000"/>
 </info>
 <info oid="j31" type="short">
  <data key="step" value="30_1"/>
  <data key="status" value="RUNNING"/>
  <data key="id" value="31"/>
  <data key="array_id" value="30"/>
  <data key="array_tasks" value="1"/>
  <data key="name" value="two words"/>
  <data key="owner" value="ann"/>
  <data key="group" value="domain users"/>
  <data key="qos" value="normal"/>
  <data key="queue" value="main"/>
  <data key="state" value="RUNNING"/>
  <data key="priority" value="100"/>
  <data key="wall" value="7200"/>
  <data key="queuedate" value="2015-06-02 09:00:00"/>
  <data key="dispatchdate" value="2015-06-02 10:00:00"/>
  <data key="nodes" value="1"/>
  <data key="totalcores" value="6"/>
  <data key="totalgpus" value="1"/>
  <data key="nodelist" value="old1"/>
  <data key="alloc" value="old1/0-3,6-7/1"/>
 </info>
 <info oid="p-main" type="short">
  <data key="partition" value="main"/>
  <data key="state" value="UP"/>
  <data key="nodelist" value="old[1-2]"/>
  <data key="preempt_mode" value="OFF"/>
  <data key="tier" value="7"/>
  <data key="grace" value="30"/>
 </info>
 <info oid="s-a" type="short">
  <data key="switch" value="a"/>
  <data key="nodelist" value="old1"/>
 </info>
 <info oid="s-t" type="short">
  <data key="switch" value="t"/>
  <data key="switches" value="a"/>
 </info>
 <info oid="a30" type="short">
  <data key="step" value="30"/>
  <data key="status" value="RUNNING"/>
  <data key="owner" value="ann"/>
 </info>
</information>
</lml:lgui>
