<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-2.0-or-later -->
<!-- The styles and the script, copied into the page. The styles come in as XML entities, which is
     why each of their files is one CDATA section. -->
<!DOCTYPE xsl:stylesheet [
  <!ENTITY theme.css SYSTEM "css/theme.css">
  <!ENTITY screen.css SYSTEM "css/screen.css">
  <!ENTITY map.css SYSTEM "css/map.css">
  <!ENTITY ahead.css SYSTEM "css/ahead.css">
  <!ENTITY tables.css SYSTEM "css/tables.css">
  <!ENTITY plain.css SYSTEM "css/plain.css">
]>
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <!-- js/page.js and the modules that it imports, which lml_slurm has joined into one script. -->
  <xsl:param name="script"/>

  <xsl:template name="assets">
    <style id="style">
      &theme.css; &screen.css; &map.css; &ahead.css; &tables.css; &plain.css;
    </style>
    <script id="script"><xsl:value-of select="$script"/></script>
  </xsl:template>
</xsl:stylesheet>
