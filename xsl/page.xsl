<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-2.0-or-later -->
<!-- The state of a cluster as one web page. "lml_slurm html" applies this stylesheet to a digest
     of the state, which doc/html.md describes.

     Two rules hold in all these files. Names and reasons go into text and never into an attribute
     of the page, where libxml2 lets some markup through; ids and colours, which lml_slurm makes,
     may. And time must stay linear, so there is no union, no predicate in a pattern, and no key
     that many nodes share: libxslt is quadratic in each. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:include href="assets.xsl"/>
  <xsl:include href="screen.xsl"/>
  <xsl:include href="plain.xsl"/>
  <xsl:include href="lists.xsl"/>
  <xsl:output method="html" encoding="UTF-8" indent="no" doctype-system="about:legacy-compat"/>

  <!-- Seconds between refreshes; 0 for none. -->
  <xsl:param name="refresh" select="0"/>

  <xsl:template match="digest">
    <html lang="en">
      <xsl:if test="$refresh > 0">
        <xsl:attribute name="data-refresh"><xsl:value-of select="$refresh"/></xsl:attribute>
      </xsl:if>
      <xsl:call-template name="head"/>
      <body>
        <template id="screen-template"><xsl:call-template name="screen"/></template>
        <xsl:call-template name="plain"/>
        <xsl:call-template name="lists"/>
        <div id="sheets" hidden="hidden">
          <xsl:for-each select="sheet">
            <div id="sheet-{@name}"><xsl:value-of select="."/></div>
          </xsl:for-each>
        </div>
        <!-- A refresh takes a page without this element for cut short. -->
        <div id="end"/>
      </body>
    </html>
  </xsl:template>

  <xsl:template name="head">
    <head>
      <meta http-equiv="Content-Security-Policy"
            content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; connect-src 'self'; frame-src file:"/>
      <meta name="viewport" content="width=device-width, initial-scale=1"/>
      <xsl:if test="$refresh > 0">
        <noscript><meta http-equiv="refresh" content="{$refresh}"/></noscript>
      </xsl:if>
      <title><xsl:value-of select="cluster/@name"/> – Slurm</title>
      <!-- Without this, the browser would ask the server for an icon. -->
      <link rel="icon" href="data:,"/>
      <xsl:call-template name="assets"/>
    </head>
  </xsl:template>
</xsl:stylesheet>
