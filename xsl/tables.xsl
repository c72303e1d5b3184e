<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-2.0-or-later -->
<!-- The nodes that are out of service, and the jobs. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:template name="trouble">
    <xsl:variable name="troubled" select="$nodes[@status = 'down' or starts-with(@status, 'drain')]"/>
    <section id="trouble">
      <h2>Out of service</h2>
      <xsl:choose>
        <xsl:when test="$troubled">
          <div class="sheet">
            <table>
              <thead><tr><th>Node</th><th>State</th><th>Reason</th><th>Set by</th><th>Since</th></tr></thead>
              <tbody><xsl:apply-templates select="$troubled" mode="trouble"/></tbody>
            </table>
          </div>
        </xsl:when>
        <xsl:otherwise><p>No node is down or drained.</p></xsl:otherwise>
      </xsl:choose>
    </section>
  </xsl:template>

  <xsl:template match="*" mode="trouble">
    <xsl:variable name="facts" select="key('info', @name)/data"/>
    <xsl:text>&#10;</xsl:text>
    <tr data-node="{@name}">
      <td><a href="#{@name}"><xsl:value-of select="$facts[@key = 'node']/@value"/></a></td>
      <td class="{@status}"><i/><xsl:value-of select="@status"/></td>
      <td><xsl:value-of select="$facts[@key = 'reason']/@value"/></td>
      <td><xsl:value-of select="$facts[@key = 'reason_user']/@value"/></td>
      <td><xsl:value-of select="substring($facts[@key = 'reason_time']/@value, 1, 16)"/></td>
    </tr>
  </xsl:template>

  <xsl:template name="jobs">
    <section id="jobs">
      <h2>Jobs</h2>
      <xsl:choose>
        <xsl:when test="$jobs">
          <div class="sheet">
            <table>
              <thead>
                <tr>
                  <th>Job</th><th>Name</th><th>User</th><th>State</th><th>Nodes</th><th>CPUs</th>
                  <th>GPUs</th><th>Limit (h)</th><th>Partition</th><th>Start</th>
                  <th>Hosts or reason</th>
                </tr>
              </thead>
              <tbody>
                <xsl:apply-templates select="$jobs[data[@key = 'status']/@value = 'RUNNING']"/>
                <xsl:apply-templates select="$jobs[data[@key = 'status']/@value = 'SUBMITTED']"/>
                <xsl:apply-templates select="$jobs[data[@key = 'status']/@value = 'COMPLETED']"/>
              </tbody>
            </table>
          </div>
          <button id="more" type="button" hidden="hidden"/>
        </xsl:when>
        <xsl:otherwise><p>There are no jobs.</p></xsl:otherwise>
      </xsl:choose>
    </section>
  </xsl:template>

  <xsl:template match="info">
    <xsl:variable name="limit" select="data[@key = 'wall']/@value"/>
    <xsl:variable name="hosts" select="data[@key = 'nodelist']/@value"/>
    <xsl:text>&#10;</xsl:text>
    <tr id="{@oid}" data-job="{@oid}" style="--job:{key('object', @oid)/@color}">
      <td><a href="#{@oid}"><xsl:value-of select="data[@key = 'step']/@value"/></a></td>
      <td><xsl:value-of select="data[@key = 'name']/@value"/></td>
      <td><xsl:value-of select="data[@key = 'owner']/@value"/></td>
      <td><xsl:value-of select="data[@key = 'state']/@value"/></td>
      <td><xsl:value-of select="data[@key = 'nodes']/@value"/></td>
      <td><xsl:value-of select="data[@key = 'totalcores']/@value"/></td>
      <td><xsl:value-of select="data[@key = 'totalgpus']/@value"/></td>
      <td>
        <xsl:if test="$limit">
          <xsl:value-of select="concat(floor($limit div 3600), ':',
                                       format-number(floor($limit div 60) mod 60, '00'))"/>
        </xsl:if>
      </td>
      <td><xsl:value-of select="data[@key = 'queue']/@value"/></td>
      <td><xsl:value-of select="substring(data[@key = 'dispatchdate']/@value, 1, 16)"/></td>
      <td>
        <xsl:choose>
          <xsl:when test="$hosts"><xsl:value-of select="$hosts"/></xsl:when>
          <xsl:otherwise><xsl:value-of select="data[@key = 'reason']/@value"/></xsl:otherwise>
        </xsl:choose>
      </td>
    </tr>
  </xsl:template>
</xsl:stylesheet>
