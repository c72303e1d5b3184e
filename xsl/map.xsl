<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-2.0-or-later -->
<!-- The map: switches within switches, and their nodes filled by job. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <!-- How much of a node there is room for: a box per core, a bar, or a tile with no name. -->
  <xsl:variable name="scale">
    <xsl:choose>
      <xsl:when test="count($nodes) > 2000">tiles</xsl:when>
      <xsl:when test="count($nodes) > 128 or $nodes[@description > 256]">bars</xsl:when>
      <xsl:otherwise>cores</xsl:otherwise>
    </xsl:choose>
  </xsl:variable>
  <xsl:variable name="by-core" select="$scale = 'cores'"/>

  <xsl:template name="map">
    <xsl:variable name="top" select="$display/data/*"/>
    <xsl:variable name="longest-name">
      <xsl:for-each select="$nodes">
        <xsl:sort select="string-length(@name)" data-type="number" order="descending"/>
        <xsl:if test="position() = 1">
          <xsl:value-of select="string-length(key('info', @name)/data[@key = 'node']/@value)"/>
        </xsl:if>
      </xsl:for-each>
    </xsl:variable>
    <xsl:if test="not($by-core)">
      <input id="names" type="checkbox" autocomplete="off">
        <xsl:if test="$scale = 'bars'"><xsl:attribute name="checked"/></xsl:if>
      </input>
      <label for="names">Show node names</label>
    </xsl:if>
    <section id="map" class="{$scale}" aria-label="Map" style="--letters:0{$longest-name}">
      <xsl:choose>
        <!-- A switch above all others has no level in the display, only its name here. -->
        <xsl:when test="$display/@description">
          <xsl:variable name="cabled" select="$top[@description != '(no switch)']"/>
          <xsl:call-template name="box">
            <xsl:with-param name="name" select="$display/@description"/>
            <xsl:with-param name="kind" select="'switch'"/>
            <xsl:with-param name="members" select="$cabled"/>
            <xsl:with-param name="below" select="$nodes[not(ancestor::*/@description = '(no switch)')]"/>
          </xsl:call-template>
          <xsl:call-template name="members">
            <xsl:with-param name="members" select="$top[@description = '(no switch)']"/>
          </xsl:call-template>
        </xsl:when>
        <xsl:otherwise>
          <xsl:call-template name="members">
            <xsl:with-param name="members" select="$top"/>
          </xsl:call-template>
        </xsl:otherwise>
      </xsl:choose>
    </section>
  </xsl:template>

  <!-- The members of a box are all nodes or all boxes. -->
  <xsl:template name="members">
    <xsl:param name="members"/>
    <xsl:choose>
      <xsl:when test="$members/@name">
        <div class="nodes"><xsl:apply-templates select="$members" mode="node"/></div>
      </xsl:when>
      <xsl:when test="$members">
        <div class="boxes">
          <xsl:if test="$members/*[not(@name)]">
            <xsl:attribute name="class">boxes upper</xsl:attribute>
          </xsl:if>
          <xsl:for-each select="$members"><xsl:call-template name="box"/></xsl:for-each>
        </div>
      </xsl:when>
    </xsl:choose>
  </xsl:template>

  <xsl:template name="box">
    <xsl:param name="name" select="@description"/>
    <xsl:param name="kind" select="@status"/>
    <xsl:param name="members" select="*"/>
    <xsl:param name="below" select="descendant::*[@name]"/>
    <xsl:variable name="runs" select="$below/*[@status = 'cpu']"/>
    <xsl:variable name="used" select="sum($runs/@max) - sum($runs/@min) + count($runs)"/>
    <xsl:variable name="total" select="sum($below/@description)"/>
    <xsl:text>&#10;</xsl:text>
    <div>
      <xsl:attribute name="class">
        <xsl:choose>
          <xsl:when test="$kind = 'switch' and $name != '(no switch)'">box switch</xsl:when>
          <xsl:otherwise>box group</xsl:otherwise>
        </xsl:choose>
        <xsl:if test="$members/@name"> leaf</xsl:if>
      </xsl:attribute>
      <h3 title="{$used} of {$total} CPUs in use">
        <b><xsl:value-of select="$name"/></b>
        <xsl:call-template name="gauge">
          <xsl:with-param name="used" select="$used"/>
          <xsl:with-param name="total" select="$total"/>
        </xsl:call-template>
      </h3>
      <xsl:call-template name="members">
        <xsl:with-param name="members" select="$members"/>
      </xsl:call-template>
    </div>
  </xsl:template>

  <xsl:template match="*" mode="node">
    <xsl:variable name="facts" select="key('info', @name)/data"/>
    <xsl:variable name="gpus" select="$facts[@key = 'gpus']/@value"/>
    <xsl:text>&#10;</xsl:text>
    <div id="{@name}" class="node {@status}">
      <b><xsl:value-of select="$facts[@key = 'node']/@value"/></b>
      <div class="cpus">
        <xsl:call-template name="fill">
          <xsl:with-param name="runs" select="*[contains(@status, 'cpu')]"/>
          <xsl:with-param name="count" select="number(@description)"/>
        </xsl:call-template>
      </div>
      <xsl:if test="$gpus > 0">
        <div class="gpus">
          <xsl:call-template name="fill">
            <xsl:with-param name="runs" select="*[contains(@status, 'gpu')]"/>
            <xsl:with-param name="first" select="number(@description)"/>
            <xsl:with-param name="count" select="number($gpus)"/>
          </xsl:call-template>
        </div>
      </xsl:if>
      <!-- For the script. -->
      <p hidden="hidden">
        <xsl:for-each select="$facts">
          <xsl:value-of select="concat(@key, '=', translate(@value, '&#10;&#13;', '  '), '&#10;')"/>
        </xsl:for-each>
      </p>
    </div>
  </xsl:template>

  <!-- The CPUs or the GPUs of a node: count cells, numbered from first. -->
  <xsl:template name="fill">
    <xsl:param name="runs"/>
    <xsl:param name="first" select="0"/>
    <xsl:param name="count"/>
    <xsl:choose>
      <xsl:when test="$by-core and 256 >= $count">
        <xsl:call-template name="cells">
          <xsl:with-param name="runs" select="$runs"/>
          <xsl:with-param name="cell" select="$first"/>
          <xsl:with-param name="end" select="$first + $count"/>
        </xsl:call-template>
      </xsl:when>
      <xsl:otherwise>
        <xsl:for-each select="$runs">
          <xsl:variable name="size" select="@max - @min + 1"/>
          <xsl:variable name="width" select="round(1000 * $size div $count) div 10"/>
          <xsl:choose>
            <xsl:when test="starts-with(@status, 'unused')">
              <span class="{@oid}" style="--size:{$width}%"/>
            </xsl:when>
            <xsl:otherwise>
              <span data-job="{@oid}" data-count="{$size}"
                    style="--job:{key('object', @oid)/@color};--size:{$width}%"/>
            </xsl:otherwise>
          </xsl:choose>
        </xsl:for-each>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template name="cells">
    <xsl:param name="runs"/>
    <xsl:param name="cell"/>
    <xsl:param name="end"/>
    <xsl:if test="$end > $cell">
      <xsl:variable name="run" select="$runs[$cell >= @min and @max >= $cell]"/>
      <xsl:choose>
        <xsl:when test="starts-with($run/@status, 'unused')"><span class="{$run/@oid}"/></xsl:when>
        <xsl:when test="$run">
          <span data-job="{$run/@oid}" style="--job:{key('object', $run/@oid)/@color}"/>
        </xsl:when>
        <xsl:otherwise><span/></xsl:otherwise>
      </xsl:choose>
      <xsl:call-template name="cells">
        <xsl:with-param name="runs" select="$runs"/>
        <xsl:with-param name="cell" select="$cell + 1"/>
        <xsl:with-param name="end" select="$end"/>
      </xsl:call-template>
    </xsl:if>
  </xsl:template>
</xsl:stylesheet>
