<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-2.0-or-later -->
<!-- The boxes and nodes of a saved state's digest, from its node display. There only a node has a
     name. Its children are the runs of CPUs and GPUs that are in use. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:variable name="node-keys"
                select="'node hostname state reason reason_user reason_time partitions features gres load free_memory hidden_cpus'"/>

  <xsl:template name="digest-map">
    <xsl:variable name="display" select="/*/nodedisplay"/>
    <xsl:variable name="nodes" select="$display/data/descendant::*[@name]"/>
    <xsl:variable name="top" select="$display/data/*"/>
    <!-- A switch above all others has no level in the display, only its name. It gets a box,
         unless a group below it holds the nodes on no switch. -->
    <xsl:variable name="root"
                  select="$display/@description[not($top/descendant::*/@description = '(no switch)')]"/>
    <xsl:variable name="under-root" select="$top[$root and @description != '(no switch)']"/>
    <xsl:variable name="beside-root" select="$top[not($root) or @description = '(no switch)']"/>
    <xsl:variable name="root-nodes"
                  select="$nodes[$root and not(ancestor::*/@description = '(no switch)')]"/>
    <map>
      <xsl:if test="$root">
        <box name="{$root}" kind="switch">
          <xsl:call-template name="cpu-attributes">
            <xsl:with-param name="nodes" select="$root-nodes"/>
          </xsl:call-template>
          <xsl:apply-templates select="$under-root" mode="place"/>
        </box>
      </xsl:if>
      <xsl:apply-templates select="$beside-root" mode="place"/>
    </map>
    <cpus>
      <xsl:call-template name="cpu-attributes">
        <xsl:with-param name="nodes" select="$nodes"/>
      </xsl:call-template>
    </cpus>
    <xsl:variable name="gpu-runs" select="$nodes/*[@status = 'gpu']"/>
    <gpus total="{sum($infos/data[@key = 'gpus']/@value)}"
          used="{sum($gpu-runs/@max) - sum($gpu-runs/@min) + count($gpu-runs)}"/>
    <sheet name="boxes">
      <xsl:text>name&#9;kind&#9;depth&#9;nodes</xsl:text>
      <xsl:if test="$root">
        <xsl:value-of select="concat('&#10;', $root, '&#9;switch&#9;0&#9;', count($root-nodes))"/>
      </xsl:if>
      <xsl:apply-templates select="$under-root" mode="box-line">
        <xsl:with-param name="depth" select="1"/>
      </xsl:apply-templates>
      <xsl:apply-templates select="$beside-root[not(@name)]" mode="box-line"/>
    </sheet>
    <sheet name="nodes">
      <xsl:value-of select="translate(concat('oid status cpu_use gpu_use cells allocations ', $node-keys), ' ', '&#9;')"/>
      <xsl:apply-templates select="$nodes" mode="node-line"/>
    </sheet>
  </xsl:template>

  <xsl:template name="cpu-attributes">
    <xsl:param name="nodes"/>
    <xsl:variable name="runs" select="$nodes/*[@status = 'cpu']"/>
    <xsl:attribute name="used">
      <xsl:value-of select="sum($runs/@max) - sum($runs/@min) + count($runs)"/>
    </xsl:attribute>
    <xsl:attribute name="total"><xsl:value-of select="sum($nodes/@description)"/></xsl:attribute>
  </xsl:template>

  <xsl:template match="*" mode="place">
    <xsl:choose>
      <xsl:when test="@name">
        <node oid="{@name}">
          <xsl:attribute name="status"><xsl:call-template name="node-status"/></xsl:attribute>
          <xsl:apply-templates select="key('info', @name)/data[@key = 'node' or starts-with(@key, 'reason')]"
                               mode="attribute"/>
          <xsl:for-each select="*[@status = 'cpu']">
            <fill colour="{key('object', @oid)/@color}" from="{floor(100 * @min div ../@description)}"
                  to="{floor(100 * (@max + 1) div ../@description)}"/>
          </xsl:for-each>
        </node>
      </xsl:when>
      <xsl:otherwise>
        <box name="{@description}">
          <xsl:attribute name="kind"><xsl:call-template name="box-kind"/></xsl:attribute>
          <xsl:call-template name="cpu-attributes">
            <xsl:with-param name="nodes" select="descendant::*[@name]"/>
          </xsl:call-template>
          <xsl:apply-templates select="*" mode="place"/>
        </box>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template name="box-kind">
    <xsl:choose>
      <xsl:when test="@status = 'switch' and @description != '(no switch)'">switch</xsl:when>
      <xsl:otherwise>group</xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- An empty node may yet be kept from jobs, which only its flags tell. -->
  <xsl:template name="node-status">
    <xsl:variable name="state" select="key('info', @name)/data[@key = 'state']/@value"/>
    <xsl:choose>
      <xsl:when test="@status != 'up'"><xsl:value-of select="@status"/></xsl:when>
      <xsl:when test="*">busy</xsl:when>
      <xsl:when test="contains($state, 'BLOCKED') or contains($state, 'COMPLETING')">busy</xsl:when>
      <xsl:when test="starts-with($state, 'IDLE')">idle</xsl:when>
      <xsl:otherwise>unknown</xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template match="*" mode="box-line">
    <xsl:param name="depth" select="0"/>
    <xsl:value-of select="concat('&#10;', @description, '&#9;')"/>
    <xsl:call-template name="box-kind"/>
    <xsl:value-of select="concat('&#9;', $depth, '&#9;', count(descendant::*[@name]))"/>
    <xsl:apply-templates select="*[not(@name)]" mode="box-line">
      <xsl:with-param name="depth" select="$depth + 1"/>
    </xsl:apply-templates>
  </xsl:template>

  <xsl:template match="*" mode="node-line">
    <xsl:variable name="facts" select="key('info', @name)/data"/>
    <xsl:variable name="unknown" select="$facts[@key = 'unknown_use']/@value"/>
    <xsl:value-of select="concat('&#10;', @name, '&#9;')"/>
    <xsl:call-template name="node-status"/>
    <xsl:call-template name="use">
      <xsl:with-param name="runs" select="*[@status = 'cpu']"/>
      <xsl:with-param name="total" select="@description"/>
      <xsl:with-param name="is-unknown" select="contains($unknown, 'cpus')"/>
    </xsl:call-template>
    <xsl:call-template name="use">
      <xsl:with-param name="runs" select="*[@status = 'gpu']"/>
      <xsl:with-param name="total" select="sum($facts[@key = 'gpus']/@value)"/>
      <xsl:with-param name="is-unknown" select="contains($unknown, 'gpus')"/>
    </xsl:call-template>
    <xsl:text>&#9;</xsl:text>
    <xsl:for-each select="*">
      <xsl:value-of select="concat(@min, ' ', @max - @min + 1, ' ', @oid, ',')"/>
    </xsl:for-each>
    <xsl:text>&#9;</xsl:text>
    <xsl:for-each select="*">
      <xsl:variable name="count" select="@max - @min + 1"/>
      <xsl:value-of select="concat($count * (@status = 'cpu'), ' ', $count * (@status = 'gpu'), ' 0 ', @oid, ',')"/>
    </xsl:for-each>
    <xsl:call-template name="values">
      <xsl:with-param name="facts" select="$facts"/>
      <xsl:with-param name="keys" select="$node-keys"/>
    </xsl:call-template>
  </xsl:template>

  <!-- A tab and the amounts: used, free, stranded, unavailable, unknown, unused. -->
  <xsl:template name="use">
    <xsl:param name="runs"/>
    <xsl:param name="total"/>
    <xsl:param name="is-unknown"/>
    <xsl:variable name="used" select="sum($runs/@max) - sum($runs/@min) + count($runs)"/>
    <xsl:variable name="unknown" select="($total - $used) * $is-unknown"/>
    <xsl:value-of select="concat('&#9;', $used, ' 0 0 0 ', $unknown, ' ', $total - $used - $unknown)"/>
  </xsl:template>
</xsl:stylesheet>
