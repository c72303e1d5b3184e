<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-2.0-or-later -->
<!-- The jobs of a saved state's digest. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:date="http://exslt.org/dates-and-times" exclude-result-prefixes="date">
  <xsl:variable name="job-keys"
                select="'step name owner account qos queue reservation state reason dependency nodes totalcores totalgpus totalmemory wall queuedate expecteddate dispatchdate nodelist'"/>

  <xsl:template name="digest-jobs">
    <!-- An array or a heterogeneous job as a whole has an entry too, but no id. -->
    <xsl:variable name="jobs" select="$infos[data/@key = 'id']"/>
    <!-- PTP's status has a completing job as running, and a suspended one as submitted. -->
    <xsl:variable name="active" select="$jobs[data[@key = 'status']/@value = 'RUNNING']"/>
    <xsl:variable name="submitted" select="$jobs[data[@key = 'status']/@value = 'SUBMITTED']"/>
    <xsl:variable name="running"
                  select="$active[not(data[@key = 'state'][@value = 'COMPLETING' or @value = 'STAGE_OUT'])]"/>
    <xsl:variable name="completing"
                  select="$active[data[@key = 'state'][@value = 'COMPLETING' or @value = 'STAGE_OUT']]"/>
    <xsl:variable name="suspended" select="$submitted[data[@key = 'state']/@value = 'SUSPENDED']"/>
    <xsl:variable name="pending" select="$submitted[not(data[@key = 'state']/@value = 'SUSPENDED')]"/>
    <xsl:variable name="ended" select="$jobs[data[@key = 'status']/@value = 'COMPLETED']"/>
    <jobs running="{count($running)}" pending="{count($pending)}" total="{count($jobs)}">
      <xsl:apply-templates select="$running" mode="job"/>
      <xsl:apply-templates select="$completing" mode="job"/>
      <xsl:apply-templates select="$suspended" mode="job"/>
      <xsl:apply-templates select="$pending" mode="job"/>
      <xsl:apply-templates select="$ended" mode="job"/>
    </jobs>
    <sheet name="jobs">
      <xsl:value-of select="translate(concat('oid colour stage waited ', $job-keys), ' ', '&#9;')"/>
      <xsl:apply-templates select="$running" mode="job-line">
        <xsl:with-param name="stage" select="'running'"/>
      </xsl:apply-templates>
      <xsl:apply-templates select="$completing" mode="job-line">
        <xsl:with-param name="stage" select="'completing'"/>
      </xsl:apply-templates>
      <xsl:apply-templates select="$suspended" mode="job-line">
        <xsl:with-param name="stage" select="'suspended'"/>
      </xsl:apply-templates>
      <xsl:apply-templates select="$pending" mode="job-line">
        <xsl:with-param name="stage" select="'pending'"/>
      </xsl:apply-templates>
      <xsl:apply-templates select="$ended" mode="job-line">
        <xsl:with-param name="stage" select="'ended'"/>
      </xsl:apply-templates>
    </sheet>
  </xsl:template>

  <xsl:template match="info" mode="job">
    <job oid="{@oid}" colour="{key('object', @oid)/@color}">
      <xsl:apply-templates select="data[contains(concat(' ', $job-keys, ' '), concat(' ', @key, ' '))]" mode="attribute"/>
    </job>
  </xsl:template>

  <xsl:template match="info" mode="job-line">
    <xsl:param name="stage"/>
    <xsl:value-of select="concat('&#10;', @oid, '&#9;', key('object', @oid)/@color, '&#9;', $stage, '&#9;')"/>
    <xsl:choose>
      <xsl:when test="$stage = 'pending'">
        <xsl:call-template name="waited">
          <xsl:with-param name="local" select="$system[@key = 'time']/@value"/>
          <xsl:with-param name="epoch" select="$system[@key = 'time_epoch']/@value"/>
        </xsl:call-template>
      </xsl:when>
      <xsl:otherwise>
        <xsl:call-template name="waited">
          <xsl:with-param name="local" select="data[@key = 'dispatchdate']/@value"/>
          <xsl:with-param name="epoch" select="data[@key = 'dispatchdate_epoch']/@value"/>
        </xsl:call-template>
      </xsl:otherwise>
    </xsl:choose>
    <xsl:call-template name="values">
      <xsl:with-param name="facts" select="data"/>
      <xsl:with-param name="keys" select="$job-keys"/>
    </xsl:call-template>
  </xsl:template>

  <!-- The seconds from the job's submission to a moment: by their instants, if both have one. -->
  <xsl:template name="waited">
    <xsl:param name="local"/>
    <xsl:param name="epoch"/>
    <xsl:variable name="by-instants" select="$epoch - data[@key = 'queuedate_epoch']/@value"/>
    <xsl:variable name="by-clock"
                  select="date:seconds(translate($local, ' ', 'T')) -
                          date:seconds(translate(data[@key = 'queuedate']/@value, ' ', 'T'))"/>
    <xsl:choose>
      <xsl:when test="$by-instants >= 0"><xsl:value-of select="$by-instants"/></xsl:when>
      <xsl:when test="$by-clock >= 0"><xsl:value-of select="$by-clock"/></xsl:when>
    </xsl:choose>
  </xsl:template>
</xsl:stylesheet>
