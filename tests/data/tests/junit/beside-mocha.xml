<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Mocha Tests" time="0.004" tests="5" failures="2" skipped="1">
  <testsuite name="Root Suite" timestamp="2027-01-02T14:58:25" tests="0" time="0.000" failures="0">
  </testsuite>
  <testsuite name="firing" timestamp="2027-01-02T14:58:25" tests="4" file="/src/kiln/test/firing.js" time="0.003" failures="1">
    <testcase name="firing heats up" time="0.000" classname="heats up">
    </testcase>
    <testcase name="firing holds the peak" time="0.001" classname="holds the peak">
      <failure message="Expected values to be strictly equal:

1180 !== 1200
" type="AssertionError"><![CDATA[AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:

1180 !== 1200

    at Context.<anonymous> (test/firing.js:4:39)

      + expected - actual

      -1180
      +1200
      ]]></failure>
    </testcase>
    <testcase name="firing bends" time="0.000" classname="bends">
    </testcase>
  </testsuite>
  <testsuite name="shelf" timestamp="2027-01-02T14:58:25" tests="1" file="/src/kiln/test/firing.js" time="0.001" failures="1">
    <testcase name="shelf &quot;before all&quot; hook for &quot;stacks&quot;" time="0.000" classname="&quot;before all&quot; hook for &quot;stacks&quot;">
      <failure message="no props" type="Error"><![CDATA[Error: no props
    at Context.<anonymous> (test/firing.js:10:24)]]></failure>
    </testcase>
  </testsuite>
</testsuites>