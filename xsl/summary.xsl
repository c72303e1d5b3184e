<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-2.0-or-later -->
<!-- The figures on top of the page, and the legend that counts the nodes by state. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:variable name="all-gpus" select="sum(/*/information/info/data[@key = 'gpus']/@value)"/>
  <!-- "lml_slurm html" adds these. A saved state tells only what is in use. -->
  <xsl:variable name="totals" select="/*/totals"/>

  <xsl:template name="summary">
    <header>
      <div class="title">
        <h1><xsl:value-of select="$display/@title"/></h1>
        <time><xsl:value-of select="$system[@key = 'time']/@value"/></time>
      </div>
      <xsl:call-template name="resource">
        <xsl:with-param name="id" select="'cpus'"/>
        <xsl:with-param name="label" select="'CPUs in use'"/>
        <xsl:with-param name="runs" select="$nodes/*[@status = 'cpu']"/>
        <xsl:with-param name="amounts" select="$totals/cpu"/>
        <xsl:with-param name="total" select="sum($nodes/@description)"/>
      </xsl:call-template>
      <xsl:if test="$all-gpus">
        <xsl:call-template name="resource">
          <xsl:with-param name="id" select="'gpus'"/>
          <xsl:with-param name="label" select="'GPUs in use'"/>
          <xsl:with-param name="runs" select="$nodes/*[@status = 'gpu']"/>
          <xsl:with-param name="amounts" select="$totals/gpu"/>
          <xsl:with-param name="total" select="$all-gpus"/>
        </xsl:call-template>
      </xsl:if>
      <xsl:if test="$totals/memory/@total > 0">
        <xsl:call-template name="resource">
          <xsl:with-param name="id" select="'memory'"/>
          <xsl:with-param name="label" select="'GiB of memory in use'"/>
          <xsl:with-param name="amounts" select="$totals/memory"/>
          <xsl:with-param name="total" select="$totals/memory/@total"/>
          <xsl:with-param name="unit" select="1024"/>
        </xsl:call-template>
      </xsl:if>
      <div class="figure" id="running">
        <h2>Jobs running</h2>
        <b><xsl:value-of select="format-number(
          count($jobs/data[@key = 'status'][@value = 'RUNNING']) -
          count($jobs/data[@key = 'state'][@value = 'COMPLETING' or @value = 'STAGE_OUT']), '#,##0')"/></b>
      </div>
      <div class="figure" id="pending">
        <h2>Jobs pending</h2>
        <b><xsl:value-of select="format-number(
          count($jobs/data[@key = 'state'][@value = 'PENDING']), '#,##0')"/></b>
      </div>
      <xsl:call-template name="legend"/>
    </header>
  </xsl:template>

  <xsl:template name="resource">
    <xsl:param name="id"/>
    <xsl:param name="label"/>
    <xsl:param name="runs" select="/.."/>
    <xsl:param name="amounts"/>
    <xsl:param name="total"/>
    <xsl:param name="unit" select="1"/>
    <xsl:variable name="used">
      <xsl:choose>
        <xsl:when test="$amounts"><xsl:value-of select="$amounts/@used"/></xsl:when>
        <xsl:otherwise>
          <xsl:value-of select="sum($runs/@max) - sum($runs/@min) + count($runs)"/>
        </xsl:otherwise>
      </xsl:choose>
    </xsl:variable>
    <div class="figure resource" id="{$id}">
      <h2><xsl:value-of select="$label"/></h2>
      <b><xsl:value-of select="format-number($used div $unit, '#,##0')"/></b>
      <xsl:value-of select="concat(' of ', format-number($total div $unit, '#,##0'))"/>
      <div>
        <xsl:call-template name="gauge">
          <xsl:with-param name="used" select="$used"/>
          <xsl:with-param name="total" select="$total"/>
        </xsl:call-template>
      </div>
      <ul>
        <xsl:for-each select="$amounts/part">
          <li class="{@name}">
            <i/>
            <b><xsl:value-of select="format-number(@count div $unit, '#,##0')"/></b>
            <xsl:value-of select="concat(' ', @name)"/>
          </li>
        </xsl:for-each>
      </ul>
    </div>
  </xsl:template>

  <xsl:template name="legend">
    <xsl:variable name="up" select="$nodes[@status = 'up']"/>
    <xsl:variable name="idle"
                  select="sum($totals/@idle) + not($totals) * count($up[not(*)])"/>
    <div class="figure" id="legend">
      <h2><xsl:value-of select="format-number(count($nodes), '#,##0')"/> nodes</h2>
      <ul>
        <xsl:call-template name="state">
          <xsl:with-param name="name" select="'busy'"/>
          <xsl:with-param name="count" select="count($up) - $idle"/>
        </xsl:call-template>
        <xsl:call-template name="state">
          <xsl:with-param name="name" select="'idle'"/>
          <xsl:with-param name="count" select="$idle"/>
        </xsl:call-template>
        <xsl:call-template name="state">
          <xsl:with-param name="name" select="'draining'"/>
        </xsl:call-template>
        <xsl:call-template name="state">
          <xsl:with-param name="name" select="'drained'"/>
        </xsl:call-template>
        <xsl:call-template name="state">
          <xsl:with-param name="name" select="'down'"/>
        </xsl:call-template>
        <xsl:call-template name="state">
          <xsl:with-param name="name" select="'reserved'"/>
        </xsl:call-template>
        <xsl:call-template name="state">
          <xsl:with-param name="name" select="'off'"/>
        </xsl:call-template>
        <xsl:if test="$all-gpus and $by-core"><li class="gpu"><i/>GPU</li></xsl:if>
        <xsl:if test="$nodes/*[@oid = 'busy']">
          <li class="private"><i/>in use by a job that you may not see</li>
        </xsl:if>
      </ul>
    </div>
  </xsl:template>

  <xsl:template name="state">
    <xsl:param name="name"/>
    <xsl:param name="count" select="count($nodes[@status = $name])"/>
    <xsl:if test="$count">
      <li class="{$name}">
        <i/>
        <b><xsl:value-of select="format-number($count, '#,##0')"/></b>
        <xsl:value-of select="concat(' ', $name)"/>
      </li>
    </xsl:if>
  </xsl:template>
</xsl:stylesheet>
