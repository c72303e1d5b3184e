<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-2.0-or-later -->
<!-- The styles and the script, copied into the page. The files come in as XML entities, which is
     why each is one CDATA section. Those of the script share one scope, and each uses only those
     before it. -->
<!DOCTYPE xsl:stylesheet [
  <!ENTITY theme.css SYSTEM "css/theme.css">
  <!ENTITY screen.css SYSTEM "css/screen.css">
  <!ENTITY map.css SYSTEM "css/map.css">
  <!ENTITY tables.css SYSTEM "css/tables.css">
  <!ENTITY plain.css SYSTEM "css/plain.css">
  <!ENTITY dom.js SYSTEM "js/dom.js">
  <!ENTITY collections.js SYSTEM "js/collections.js">
  <!ENTITY format.js SYSTEM "js/format.js">
  <!ENTITY hostlist.js SYSTEM "js/hostlist.js">
  <!ENTITY arrays.js SYSTEM "js/arrays.js">
  <!ENTITY sheets.js SYSTEM "js/sheets.js">
  <!ENTITY usage.js SYSTEM "js/usage.js">
  <!ENTITY cluster.js SYSTEM "js/cluster.js">
  <!ENTITY address.js SYSTEM "js/address.js">
  <!ENTITY fields.js SYSTEM "js/fields.js">
  <!ENTITY search.js SYSTEM "js/search.js">
  <!ENTITY filter.js SYSTEM "js/filter.js">
  <!ENTITY summary.js SYSTEM "js/summary.js">
  <!ENTITY controls.js SYSTEM "js/controls.js">
  <!ENTITY paint.js SYSTEM "js/paint.js">
  <!ENTITY colourings.js SYSTEM "js/colourings.js">
  <!ENTITY scales.js SYSTEM "js/scales.js">
  <!ENTITY layout.js SYSTEM "js/layout.js">
  <!ENTITY patches.js SYSTEM "js/patches.js">
  <!ENTITY tiles.js SYSTEM "js/tiles.js">
  <!ENTITY legend.js SYSTEM "js/legend.js">
  <!ENTITY frames.js SYSTEM "js/frames.js">
  <!ENTITY map.js SYSTEM "js/map.js">
  <!ENTITY job_columns.js SYSTEM "js/job_columns.js">
  <!ENTITY job_table.js SYSTEM "js/job_table.js">
  <!ENTITY details.js SYSTEM "js/details.js">
  <!ENTITY lists.js SYSTEM "js/lists.js">
  <!ENTITY map_pointer.js SYSTEM "js/map_pointer.js">
  <!ENTITY map_cursor.js SYSTEM "js/map_cursor.js">
  <!ENTITY place.js SYSTEM "js/place.js">
  <!ENTITY navigation.js SYSTEM "js/navigation.js">
  <!ENTITY age.js SYSTEM "js/age.js">
  <!ENTITY refresh.js SYSTEM "js/refresh.js">
  <!ENTITY page.js SYSTEM "js/page.js">
]>
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:template name="assets">
    <style id="style">
      &theme.css; &screen.css; &map.css; &tables.css; &plain.css;
    </style>
    <script id="script">
      "use strict";
      &dom.js; &collections.js; &format.js; &hostlist.js; &arrays.js; &sheets.js; &usage.js;
      &cluster.js; &address.js; &fields.js; &search.js; &filter.js; &summary.js; &controls.js;
      &paint.js; &colourings.js; &scales.js; &layout.js; &patches.js; &tiles.js; &legend.js;
      &frames.js; &map.js; &job_columns.js; &job_table.js; &details.js; &lists.js;
      &map_pointer.js; &map_cursor.js; &place.js; &navigation.js; &age.js; &refresh.js; &page.js;
    </script>
  </xsl:template>
</xsl:stylesheet>
