<layout><nodedisplaylayout id="room" gid="nd_1">
<schemehint>
<el1 tagname="row" list="4, 2" map="n,r01n">
<el2 tagname="host" min="1" max="5" step="2" mask="%d"><el3 min="1" max="2" mask="-%1d"/></el2>
<el2 min="2" mask="%02d"/>
</el1>
<el1 min="7" map=""><el2 min="0" max="1" map="n2, n20"/></el1>
</schemehint>
<el0 rows="1" cols="2" hgap="1" vgap="1" maxlevel="2" fontsize="9" fontfamily="Sans">
<img src="file:/room.png" align="WEST" width="0.2" height="1" inneralign="CENTER"/>
<el1 list="2,4" showtitle="true" showfulltitle="0" titlebackground="#abc" background="#AABBCC">
<el2 min="1" max="5" border="0" mouseborder="1" bordercolor="#000" transparent="false"
 highestrowfirst="true" highestcolfirst="1"/>
</el1>
</el0>
</nodedisplaylayout></layout>
