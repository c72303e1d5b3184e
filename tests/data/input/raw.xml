<?xml version="1.0" encoding="UTF-8"?>
<lml:lgui version="1.1" xmlns:lml="http://eclipse.org/ptp/lml">
<objects>
<object id="j000001" name="7.pbs" type="job"/>
<object id="j000002" name="8.pbs" type="job"/>
<object id="j000003" name="9.pbs" type="job"/>
<object id="nd000001" name="c10" type="node"/>
<object id="nd000002" name="c2" type="node"/>
<object id="nd000003" name="c1" type="node"/>
<object id="sys000001" name="front" type="system"/>
</objects>
<information>
<info oid="j000001" type="short">
<data key="step" value="7.pbs"/>
<data key="name" value="R&amp;D"/>
<data key="owner" value="ann(1001)"/>
<data key="queue" value="batch"/>
<data key="status" value="RUNNING"/>
<data key="dispatchdate" value="2015-06-02 10:00:00"/>
<data key="nodelist" value="(c1,0)(c1,1)(c2,3)"/>
<data key="gpulist" value="(c1-gpu,1)"/>
<data key="totalcores" value="3"/>
<data key="wall" value="7200"/>
</info>
<info oid="j000002" type="short">
<data key="step" value="8.pbs"/>
<data key="owner" value="bob"/>
<data key="status" value="RUNNING"/>
<data key="nodelist" value="-"/>
<data key="vnodelist" value="(c2,2)(c10,4)"/>
<data key="totalcores" value="6"/>
</info>
<info oid="j000003" type="short">
<data key="step" value="9.pbs"/>
<data key="owner" value="bob"/>
<data key="status" value="SUBMITTED"/>
<data key="totalcores" value="8"/>
</info>
<info oid="nd000001" type="short">
<data key="id" value="c10"/>
<data key="ncores" value="4"/>
<data key="physmem" value="8388608kb"/>
<data key="state" value="Running"/>
</info>
<info oid="nd000002" type="short">
<data key="id" value="c2"/>
<data key="ncores" value="4"/>
<data key="physmem" value="16gb"/>
<data key="state" value="Running"/>
</info>
<info oid="nd000003" type="short">
<data key="id" value="c1"/>
<data key="ncores" value="4"/>
<data key="gpus" value="2"/>
<data key="state" value="Drained"/>
</info>
<info oid="sys000001" type="short">
<data key="hostname" value="front"/>
<data key="system_time" value="06/02/15-11:00:00"/>
</info>
</information>
</lml:lgui>
