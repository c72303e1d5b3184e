<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-2.0-or-later -->
<!-- The lists below the first screen. The script hides the rows that a filter leaves out, and
     counts on their order being that of its sheets. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:template name="lists">
    <div id="lists">
      <xsl:call-template name="list">
        <xsl:with-param name="id" select="'trouble'"/>
        <xsl:with-param name="title" select="'Out of service'"/>
        <xsl:with-param name="headings">
          <th>Node</th><th>State</th><th>Reason</th><th>Set by</th><th>Since</th>
          <th class="capital"><xsl:value-of select="cluster/@switch_word"/></th>
        </xsl:with-param>
        <xsl:with-param name="rows"
                        select="map/descendant::node[@status = 'down' or starts-with(@status, 'drain')]"/>
        <xsl:with-param name="none" select="'No node is known to be down or drained.'"/>
      </xsl:call-template>
      <xsl:if test="not(contains(cluster/@lacks, 'cables'))">
        <xsl:call-template name="list">
          <xsl:with-param name="id" select="'cables'"/>
          <xsl:with-param name="title" select="'Faulty cables'"/>
          <xsl:with-param name="headings"><th>Fault</th><th>Cable</th></xsl:with-param>
          <xsl:with-param name="rows" select="cable"/>
          <xsl:with-param name="none" select="'No cable is slow or missing.'"/>
        </xsl:call-template>
      </xsl:if>
      <xsl:if test="not(contains(cluster/@lacks, 'reservations'))">
        <xsl:call-template name="list">
          <xsl:with-param name="id" select="'reservations'"/>
          <xsl:with-param name="title" select="'Reservations'"/>
          <xsl:with-param name="headings">
            <th>Name</th><th>State</th><th>From</th><th>Until</th><th>Holds</th><th>For</th><th>Flags</th>
          </xsl:with-param>
          <xsl:with-param name="rows" select="reservation"/>
          <xsl:with-param name="none" select="'There are no reservations.'"/>
        </xsl:call-template>
      </xsl:if>
    </div>
  </xsl:template>

  <xsl:template name="list">
    <xsl:param name="id"/>
    <xsl:param name="title"/>
    <xsl:param name="headings"/>
    <xsl:param name="rows"/>
    <xsl:param name="none"/>
    <section id="{$id}" tabindex="-1">
      <h2><xsl:value-of select="$title"/></h2>
      <xsl:choose>
        <xsl:when test="$rows">
          <div id="{$id}-rows" class="sheet">
            <table>
              <thead><tr><xsl:copy-of select="$headings"/></tr></thead>
              <tbody><xsl:apply-templates select="$rows" mode="row"/></tbody>
            </table>
          </div>
        </xsl:when>
        <xsl:otherwise><p><xsl:value-of select="$none"/></p></xsl:otherwise>
      </xsl:choose>
    </section>
  </xsl:template>

  <xsl:template match="node" mode="row">
    <xsl:text>&#10;</xsl:text>
    <tr>
      <td><a href="#{@oid}"><xsl:value-of select="@node"/></a></td>
      <td class="{@status}"><i/><xsl:value-of select="@status"/></td>
      <td class="long"><xsl:value-of select="@outage"/></td>
      <td data-label="by"><xsl:value-of select="@reason_user"/></td>
      <td data-label="since"><xsl:value-of select="substring(@reason_time, 1, 16)"/></td>
      <td data-label="in"><xsl:value-of select="@leaf"/></td>
    </tr>
  </xsl:template>

  <xsl:template match="cable" mode="row">
    <xsl:text>&#10;</xsl:text>
    <tr>
      <td class="cable"><i/><xsl:value-of select="@kind"/></td>
      <td class="long"><xsl:value-of select="@text"/></td>
    </tr>
  </xsl:template>

  <xsl:template match="reservation" mode="row">
    <xsl:text>&#10;</xsl:text>
    <tr>
      <td><xsl:value-of select="@reservation"/></td>
      <td><xsl:value-of select="@state"/></td>
      <td data-label="from"><xsl:value-of select="substring(@startdate, 1, 16)"/></td>
      <td data-label="until"><xsl:value-of select="substring(@enddate, 1, 16)"/></td>
      <td class="long">
        <xsl:for-each select="@*[name() = 'nodelist' or name() = 'licenses']">
          <div><xsl:value-of select="."/></div>
        </xsl:for-each>
      </td>
      <td class="long">
        <xsl:for-each select="@*[name() = 'users' or name() = 'groups' or name() = 'accounts']">
          <div><xsl:value-of select="concat(name(), ' ', .)"/></div>
        </xsl:for-each>
      </td>
      <td class="long"><xsl:value-of select="@flags"/></td>
    </tr>
  </xsl:template>
</xsl:stylesheet>
