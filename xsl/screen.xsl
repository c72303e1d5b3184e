<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: GPL-2.0-or-later -->
<!-- The first screen, as an empty frame that the script fills and puts in place of plain.xsl's. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:template name="screen">
    <div id="screen">
      <a id="skip" href="#jobs">Go to the jobs</a>
      <p id="old" hidden="hidden">
        <b role="alert">This is old data.</b>
        <xsl:text> It is </xsl:text><b id="old-age"/><xsl:text> old. </xsl:text>
        <span id="old-cause"/>
      </p>
      <header>
        <div class="title">
          <h1 id="cluster"/>
          <time id="taken"/>
          <span id="age"/>
          <b id="part"/>
        </div>
        <div id="figures" class="figures"/>
      </header>
      <xsl:call-template name="controls"/>
      <main>
        <xsl:call-template name="map-frame"/>
        <div id="side">
          <aside id="details" aria-label="Selection" hidden="hidden">
            <button id="close" type="button" aria-label="Close">×</button>
            <div id="facts" aria-live="polite"/>
          </aside>
          <xsl:call-template name="jobs-frame"/>
        </div>
      </main>
      <div id="tip" hidden="hidden"/>
    </div>
  </xsl:template>

  <xsl:template name="controls">
    <div id="controls" role="search">
      <input id="search" type="search" aria-label="Search" autocomplete="off" spellcheck="false"/>
      <select id="partition" aria-label="Partition" autocomplete="off"/>
      <select id="user" aria-label="User" autocomplete="off"/>
      <select id="state" aria-label="State" autocomplete="off"/>
      <span id="found" role="status"/>
      <button id="clear" type="button" hidden="hidden">Clear</button>
      <nav id="sections" aria-label="Lists"/>
    </div>
  </xsl:template>

  <xsl:template name="map-frame">
    <section id="map" aria-label="Map">
      <div class="bar">
        <div id="views" role="group" aria-label="View">
          <button type="button" data-view="">Now</button>
          <button type="button" data-view="ahead">Ahead</button>
        </div>
        <nav id="path" aria-label="Zoom"/>
        <label><input id="names" type="checkbox" autocomplete="off"/> Always name nodes</label>
        <label id="colour-by">Colour by <select id="colour" autocomplete="off"/></label>
        <label id="time-shown">Next <select id="hours" autocomplete="off"/></label>
      </div>
      <ul id="uplinks" aria-label="Faulty uplinks" hidden="hidden"/>
      <div id="window" tabindex="-1">
        <div id="plan">
          <div id="boxes"/>
          <canvas id="tiles"/>
          <div id="labels"/>
          <div id="cursor" role="application" aria-roledescription="node" tabindex="0"/>
        </div>
        <xsl:call-template name="ahead-frame"/>
      </div>
      <ul id="legend" aria-label="Legend"/>
      <p id="ends-early">
        Jobs are drawn until their time limits. They often end early, so room and planned jobs may come sooner.
        <b id="unlisted"/>
      </p>
    </section>
  </xsl:template>

  <xsl:template name="ahead-frame">
    <div id="ahead">
      <div id="axis">
        <div id="ticks"/>
        <span id="total-name">All CPUs</span>
        <canvas id="total"/>
      </div>
      <div id="chart">
        <canvas id="bars"/>
        <div id="lanes"/>
        <div id="lane-cursor" role="application" aria-roledescription="row" tabindex="0"/>
      </div>
      <p id="no-lanes" hidden="hidden">No node matches.</p>
    </div>
  </xsl:template>

  <xsl:template name="jobs-frame">
    <section id="jobs" tabindex="-1">
      <div class="bar">
        <h2>Jobs</h2>
        <span id="range"/>
        <button id="earlier" type="button" aria-label="Earlier jobs">‹</button>
        <button id="later" type="button" aria-label="Later jobs">›</button>
      </div>
      <div id="rows" class="sheet" tabindex="-1">
        <table>
          <thead><tr id="headings"/></thead>
          <tbody id="listed"/>
        </table>
        <p id="no-jobs" hidden="hidden"/>
      </div>
    </section>
  </xsl:template>
</xsl:stylesheet>
