<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-2.0-or-later -->
<!-- The digest of a saved state. It lacks what only lml_slurm can work out: what is free and
     stranded, requests, reasons in words, run times and faulty cables. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:include href="snapshot_map.xsl"/>
  <xsl:include href="snapshot_jobs.xsl"/>

  <xsl:key name="info" match="info" use="@oid"/>
  <xsl:key name="object" match="object" use="@id"/>

  <xsl:variable name="system" select="key('info', 'sys')/data"/>
  <xsl:variable name="infos" select="/*/information/info"/>

  <xsl:template name="digest-of-snapshot">
    <xsl:if test="not($system[@key = 'format']/@value >= 1)">
      <xsl:message terminate="yes">This is not a state that lml_slurm wrote.</xsl:message>
    </xsl:if>
    <digest>
      <xsl:call-template name="digest-cluster"/>
      <xsl:call-template name="digest-map"/>
      <xsl:call-template name="digest-jobs"/>
      <xsl:call-template name="sheet-of-infos">
        <xsl:with-param name="name" select="'switches'"/>
        <xsl:with-param name="records" select="$infos[starts-with(@oid, 's-')]"/>
        <xsl:with-param name="keys" select="'switch nodelist switches'"/>
      </xsl:call-template>
      <xsl:call-template name="sheet-of-infos">
        <xsl:with-param name="name" select="'partitions'"/>
        <xsl:with-param name="records" select="$infos[starts-with(@oid, 'p-')]"/>
        <xsl:with-param name="keys" select="'partition nodelist'"/>
      </xsl:call-template>
      <xsl:call-template name="digest-reservations"/>
      <sheet name="cables"/>
    </digest>
  </xsl:template>

  <xsl:template name="digest-cluster">
    <xsl:variable name="name" select="/*/nodedisplay/@title"/>
    <xsl:variable name="listings" select="$system[@key = 'listings']/@value"/>
    <!-- Format 1 has no key to say that its jobs were not listed. -->
    <xsl:variable name="lacks">
      <xsl:if test="$system[@key = 'format']/@value > 1 and not(contains($listings, 'jobs'))">jobs </xsl:if>
      <xsl:if test="not(contains($listings, 'reservations'))">reservations </xsl:if>
      <xsl:text>cables analysis</xsl:text>
    </xsl:variable>
    <cluster name="{$name}" time="{$system[@key = 'time']/@value}" lacks="{$lacks}"/>
    <sheet name="cluster">
      <xsl:value-of select="concat('name&#9;lacks&#9;time&#9;time_epoch&#10;', $name, '&#9;', $lacks)"/>
      <xsl:call-template name="values">
        <xsl:with-param name="facts" select="$system"/>
        <xsl:with-param name="keys" select="'time time_epoch'"/>
      </xsl:call-template>
    </sheet>
  </xsl:template>

  <xsl:template name="digest-reservations">
    <xsl:variable name="records" select="$infos[starts-with(@oid, 'r-')]"/>
    <xsl:for-each select="$records">
      <reservation><xsl:apply-templates select="data" mode="attribute"/></reservation>
    </xsl:for-each>
    <xsl:call-template name="sheet-of-infos">
      <xsl:with-param name="name" select="'reservations'"/>
      <xsl:with-param name="records" select="$records"/>
      <xsl:with-param name="keys" select="'reservation state startdate enddate nodelist'"/>
    </xsl:call-template>
  </xsl:template>

  <xsl:template match="data" mode="attribute">
    <xsl:attribute name="{@key}"><xsl:value-of select="@value"/></xsl:attribute>
  </xsl:template>

  <!-- A sheet with only the id of each record, and some of its keys. -->
  <xsl:template name="sheet-of-infos">
    <xsl:param name="name"/>
    <xsl:param name="records"/>
    <xsl:param name="keys"/>
    <sheet name="{$name}">
      <xsl:value-of select="translate(concat('oid ', $keys), ' ', '&#9;')"/>
      <xsl:for-each select="$records">
        <xsl:value-of select="concat('&#10;', @oid)"/>
        <xsl:call-template name="values">
          <xsl:with-param name="facts" select="data"/>
          <xsl:with-param name="keys" select="$keys"/>
        </xsl:call-template>
      </xsl:for-each>
    </sheet>
  </xsl:template>

  <!-- For each of the keys, which have blanks between them: a tab and its value. -->
  <xsl:template name="values">
    <xsl:param name="facts"/>
    <xsl:param name="keys"/>
    <xsl:variable name="key" select="substring-before(concat($keys, ' '), ' ')"/>
    <xsl:if test="$key">
      <xsl:value-of select="concat('&#9;', translate($facts[@key = $key]/@value, '&#9;&#10;&#13;', '   '))"/>
      <xsl:call-template name="values">
        <xsl:with-param name="facts" select="$facts"/>
        <xsl:with-param name="keys" select="substring-after($keys, ' ')"/>
      </xsl:call-template>
    </xsl:if>
  </xsl:template>
</xsl:stylesheet>
