<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-2.0-or-later -->
<!-- The state that lml_slurm writes, as one web page:

         xsltproc xsl/page.xsl state.xml >cluster.html

     Two rules hold in all these files. Names and reasons go into text and never into an attribute,
     where libxml2 lets some markup through; ids and colours, which lml_slurm makes, may. And time
     must stay linear, so there is no union, no predicate in a pattern, and no key that many nodes
     share: libxslt is quadratic in each. -->
<!DOCTYPE xsl:stylesheet [
  <!ENTITY css SYSTEM "page.css">
  <!ENTITY js SYSTEM "page.js">
]>
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:include href="summary.xsl"/>
  <xsl:include href="map.xsl"/>
  <xsl:include href="tables.xsl"/>
  <xsl:output method="html" encoding="UTF-8" indent="no" doctype-system="about:legacy-compat"/>

  <!-- Seconds between reloads; 0 for none. -->
  <xsl:param name="refresh" select="0"/>

  <xsl:key name="info" match="info" use="@oid"/>
  <xsl:key name="object" match="object" use="@id"/>

  <xsl:variable name="system" select="key('info', 'sys')/data"/>
  <xsl:variable name="display" select="/*/nodedisplay"/>
  <!-- In the display, only a node has a name. Its children are runs of CPUs or GPUs in use. -->
  <xsl:variable name="nodes" select="$display/data/descendant::*[@name]"/>
  <!-- An array or a heterogeneous job as a whole has an entry too, but no id. -->
  <xsl:variable name="jobs" select="/*/information/info[data/@key = 'id']"/>

  <xsl:template match="/">
    <xsl:if test="not($system[@key = 'format']/@value >= 1)">
      <xsl:message terminate="yes">This is not a state that lml_slurm wrote.</xsl:message>
    </xsl:if>
    <html lang="en">
      <xsl:if test="$refresh > 0">
        <xsl:attribute name="data-refresh"><xsl:value-of select="$refresh"/></xsl:attribute>
      </xsl:if>
      <xsl:call-template name="head"/>
      <body>
        <xsl:call-template name="summary"/>
        <nav>
          <input id="search" class="scripted" type="search" placeholder="Find a user, job or host"
                 aria-label="Find a user, job or host" autocomplete="off" spellcheck="false"/>
          <span id="found" role="status"/>
          <a href="#map">Map</a>
          <a href="#trouble">Out of service</a>
          <a href="#jobs" class="narrow">Jobs</a>
        </nav>
        <main>
          <xsl:call-template name="map"/>
          <xsl:call-template name="trouble"/>
          <div id="side">
            <aside id="details" aria-label="Selection" hidden="hidden">
              <button id="close" type="button" aria-label="Close">×</button>
              <div aria-live="polite"/>
            </aside>
            <xsl:call-template name="jobs"/>
          </div>
        </main>
        <div id="tip" hidden="hidden"/>
      </body>
    </html>
  </xsl:template>

  <xsl:template name="head">
    <head>
      <meta http-equiv="Content-Security-Policy"
            content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"/>
      <meta name="viewport" content="width=device-width, initial-scale=1"/>
      <!-- The script reloads by itself, since this would only scroll if the address has a "#". -->
      <xsl:if test="$refresh > 0">
        <noscript><meta http-equiv="refresh" content="{$refresh}"/></noscript>
      </xsl:if>
      <title><xsl:value-of select="$display/@title"/> – Slurm</title>
      <!-- Or the browser would ask the server for one. -->
      <link rel="icon" href="data:,"/>
      <style>&css;</style>
      <script>&js;</script>
    </head>
  </xsl:template>

  <!-- A gauge for used of total. Its percentage is 0 or 100 only if that is exact. -->
  <xsl:template name="gauge">
    <xsl:param name="used"/>
    <xsl:param name="total"/>
    <xsl:variable name="rounded" select="round(100 * $used div ($total + not($total)))"/>
    <xsl:variable name="percent"
                  select="$rounded + ($rounded = 0 and $used > 0) - ($rounded = 100 and $total > $used)"/>
    <span class="gauge" style="--used:{$percent}%"/>
    <span class="percent"><xsl:value-of select="$percent"/>%</span>
  </xsl:template>
</xsl:stylesheet>
