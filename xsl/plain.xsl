<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-2.0-or-later -->
<!-- What stands in for the first screen where no script runs: figures, a map and the jobs. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:template name="plain">
    <noscript id="plain">
      <header>
        <div class="title">
          <h1><xsl:value-of select="cluster/@name"/></h1>
          <time><xsl:value-of select="cluster/@time"/></time>
          <b><xsl:value-of select="cluster/@part"/></b>
        </div>
        <xsl:call-template name="plain-figures"/>
      </header>
      <section id="map">
        <h2>Map</h2>
        <div class="members"><xsl:apply-templates select="map/*"/></div>
      </section>
      <xsl:apply-templates select="jobs"/>
    </noscript>
  </xsl:template>

  <xsl:template name="plain-figures">
    <xsl:variable name="states" select="map/descendant::node/@status"/>
    <div class="figures">
      <xsl:apply-templates select="cpus[@total > 0]" mode="figure">
        <xsl:with-param name="label" select="'CPUs'"/>
      </xsl:apply-templates>
      <xsl:apply-templates select="gpus[@total > 0]" mode="figure">
        <xsl:with-param name="label" select="'GPUs'"/>
      </xsl:apply-templates>
      <xsl:apply-templates select="memory[@total > 0]" mode="figure">
        <xsl:with-param name="label" select="'GiB of memory'"/>
        <xsl:with-param name="unit" select="1024"/>
      </xsl:apply-templates>
      <div class="figure">
        <h2>Jobs</h2>
        <xsl:choose>
          <xsl:when test="contains(cluster/@lacks, 'jobs')"><p>unknown</p></xsl:when>
          <xsl:otherwise>
            <ul>
              <li><b><xsl:value-of select="format-number(jobs/@running, '#,##0')"/></b> running</li>
              <li><b><xsl:value-of select="format-number(jobs/@pending, '#,##0')"/></b> pending</li>
            </ul>
          </xsl:otherwise>
        </xsl:choose>
      </div>
      <div class="figure">
        <h2><xsl:value-of select="format-number(count($states), '#,##0')"/> nodes</h2>
        <ul>
          <xsl:call-template name="plain-states">
            <xsl:with-param name="states" select="$states"/>
            <xsl:with-param name="names" select="'busy idle draining drained down reserved off unknown '"/>
          </xsl:call-template>
        </ul>
      </div>
    </div>
  </xsl:template>

  <xsl:template match="*" mode="figure">
    <xsl:param name="label"/>
    <xsl:param name="unit" select="1"/>
    <div class="figure">
      <h2><xsl:value-of select="concat(format-number(@total div $unit, '#,##0 '), $label)"/></h2>
      <ul>
        <xsl:for-each select="@*[name() = 'used' or name() != 'total' and . > 0]">
          <li>
            <b><xsl:value-of select="format-number(. div $unit, '#,##0')"/></b>
            <xsl:value-of select="concat(' ', name())"/>
          </li>
        </xsl:for-each>
      </ul>
    </div>
  </xsl:template>

  <!-- How many nodes are in each state. Each name in $names ends with a blank. -->
  <xsl:template name="plain-states">
    <xsl:param name="states"/>
    <xsl:param name="names"/>
    <xsl:variable name="name" select="substring-before($names, ' ')"/>
    <xsl:if test="$name">
      <xsl:variable name="count" select="count($states[. = $name])"/>
      <xsl:if test="$count">
        <li class="{$name}">
          <i/>
          <b><xsl:value-of select="format-number($count, '#,##0')"/></b>
          <xsl:value-of select="concat(' ', $name)"/>
        </li>
      </xsl:if>
      <xsl:call-template name="plain-states">
        <xsl:with-param name="states" select="$states"/>
        <xsl:with-param name="names" select="substring-after($names, ' ')"/>
      </xsl:call-template>
    </xsl:if>
  </xsl:template>

  <xsl:template match="box">
    <xsl:text>&#10;</xsl:text>
    <div class="box {@kind}">
      <h3>
        <b><xsl:value-of select="@name"/></b>
        <xsl:if test="@total > 0">
          <xsl:value-of select="concat(' ', @used, ' of ', @total, ' CPUs in use')"/>
        </xsl:if>
        <xsl:if test="@unknown > 0">
          <xsl:value-of select="concat(', ', @unknown, ' unknown')"/>
        </xsl:if>
        <xsl:if test="@kind = 'block'">
          <xsl:value-of select="concat(', ', @idle, ' of ', @nodes, ' nodes free')"/>
        </xsl:if>
      </h3>
      <div class="members"><xsl:apply-templates select="*"/></div>
    </div>
  </xsl:template>

  <xsl:template match="node">
    <xsl:text>&#10;</xsl:text>
    <div id="{@oid}" class="node {@status}">
      <xsl:if test="fill">
        <xsl:attribute name="style">
          <xsl:text>--jobs:</xsl:text>
          <xsl:for-each select="fill">
            <xsl:value-of select="concat('#0000 0 ', @from, '%,', @colour, ' 0 ', @to, '%,')"/>
          </xsl:for-each>
          <xsl:text>#0000 0</xsl:text>
        </xsl:attribute>
      </xsl:if>
      <xsl:value-of select="@node"/>
    </div>
  </xsl:template>

  <xsl:template match="jobs">
    <section id="jobs">
      <h2>Jobs</h2>
      <xsl:if test="@total > count(job)">
        <p>
          <xsl:value-of select="concat('These are the first ', format-number(count(job), '#,##0'), ' of ',
                                       format-number(@total, '#,##0'), '. The rest need JavaScript.')"/>
        </p>
      </xsl:if>
      <xsl:choose>
        <xsl:when test="job">
          <div class="sheet">
            <table>
              <thead>
                <tr>
                  <th>Job</th><th>Name</th><th>User</th><th>State</th><th>Nodes</th><th>CPUs</th>
                  <th>GPUs</th><th>Limit (h)</th><th>Partition</th><th>Start</th>
                  <th>Hosts or reason</th>
                </tr>
              </thead>
              <tbody><xsl:apply-templates select="job"/></tbody>
            </table>
          </div>
        </xsl:when>
        <xsl:when test="contains(../cluster/@lacks, 'jobs')"><p>The input does not list jobs.</p></xsl:when>
        <xsl:otherwise><p>There are no jobs.</p></xsl:otherwise>
      </xsl:choose>
    </section>
  </xsl:template>

  <xsl:template match="job">
    <xsl:text>&#10;</xsl:text>
    <tr id="{@oid}" style="--job:{@colour}">
      <td><xsl:value-of select="@step"/></td>
      <td><xsl:value-of select="@name"/></td>
      <td><xsl:value-of select="@owner"/></td>
      <td><xsl:value-of select="@state"/></td>
      <td><xsl:value-of select="@nodes"/></td>
      <td><xsl:value-of select="@totalcores"/></td>
      <td><xsl:value-of select="@totalgpus"/></td>
      <td>
        <xsl:if test="@wall">
          <xsl:value-of select="concat(floor(@wall div 3600), ':', floor(@wall div 600) mod 6,
                                       floor(@wall div 60) mod 10)"/>
        </xsl:if>
      </td>
      <td><xsl:value-of select="@queue"/></td>
      <td><xsl:value-of select="substring(@dispatchdate, 1, 16)"/></td>
      <td>
        <xsl:choose>
          <xsl:when test="@nodelist"><xsl:value-of select="@nodelist"/></xsl:when>
          <xsl:otherwise><xsl:value-of select="@reason"/></xsl:otherwise>
        </xsl:choose>
        <xsl:if test="@answer"><p class="why"><xsl:value-of select="@answer"/></p></xsl:if>
      </td>
    </tr>
  </xsl:template>
</xsl:stylesheet>
