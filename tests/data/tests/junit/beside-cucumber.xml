<?xml version="1.0"?>
<testsuite name="Cucumber" time="0.028" tests="6" skipped="0" failures="2" errors="0" timestamp="2027-01-02T14:52:48.925Z">
  <testcase classname="firing" name="heats up" time="0.01">
    <system-out><![CDATA[Then 1 is 1.................................................................passed]]></system-out>
  </testcase>
  <testcase classname="firing" name="holds the peak" time="0.001">
    <failure type="Error" message="1180 is not 1200"><![CDATA[Error: 1180 is not 1200
    at World.<anonymous> (/src/kiln/features/steps.js:3:55)]]></failure>
    <system-out><![CDATA[Then 1 is 1.................................................................passed
And 1180 is 1200............................................................failed]]></system-out>
  </testcase>
  <testcase classname="firing" name="bends" time="0.001">
    <system-out><![CDATA[Then the second try works...................................................passed]]></system-out>
  </testcase>
  <testcase classname="firing" name="vents" time="0.001">
    <failure/>
    <system-out><![CDATA[Then nobody wrote this......................................................undefined]]></system-out>
  </testcase>
  <testcase classname="firing" name="cones - reaches cone &lt;n> - #1.1: reaches cone 6" time="0">
    <system-out><![CDATA[Then 6 is 6.................................................................passed]]></system-out>
  </testcase>
  <testcase classname="firing" name="cones - reaches cone &lt;n> - #1.2: reaches cone 9" time="0">
    <system-out><![CDATA[Then 9 is 9.................................................................passed]]></system-out>
  </testcase>
</testsuite>