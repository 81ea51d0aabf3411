<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="6" failures="1" disabled="1" errors="0" time="0" timestamp="2027-01-02T08:19:40.890" name="AllTests">
  <testsuite name="Cart" tests="4" failures="1" disabled="1" skipped="1" errors="0" time="0" timestamp="2027-01-02T08:19:40.890">
    <testcase name="Adds" file="gt.cc" line="2" status="run" result="completed" time="0" timestamp="2027-01-02T08:19:40.890" classname="Cart" />
    <testcase name="Total" file="gt.cc" line="3" status="run" result="completed" time="0" timestamp="2027-01-02T08:19:40.890" classname="Cart">
      <failure message="gt.cc:3&#x0A;Expected equality of these values:&#x0A;  41&#x0A;  42" type=""><![CDATA[gt.cc:3
Expected equality of these values:
  41
  42]]></failure>
      <failure message="gt.cc:3&#x0A;Value of: false&#x0A;  Actual: false&#x0A;Expected: true" type=""><![CDATA[gt.cc:3
Value of: false
  Actual: false
Expected: true]]></failure>
    </testcase>
    <testcase name="Coupon" file="gt.cc" line="4" status="run" result="skipped" time="0" timestamp="2027-01-02T08:19:40.890" classname="Cart">
      <skipped message="gt.cc:4&#x0A;"><![CDATA[gt.cc:4
]]></skipped>
    </testcase>
    <testcase name="DISABLED_Old" file="gt.cc" line="5" status="notrun" result="suppressed" time="0" timestamp="1970-01-01T00:00:00.000" classname="Cart" />
  </testsuite>
  <testsuite name="Stored" tests="1" failures="0" disabled="0" skipped="1" errors="0" time="0" timestamp="2027-01-02T08:19:40.891">
    <testcase name="Loads" file="gt.cc" line="7" status="run" result="skipped" time="0" timestamp="1970-01-01T00:00:00.000" classname="Stored">
      <skipped message="gt.cc:7&#x0A;"><![CDATA[gt.cc:7
]]></skipped>
    </testcase>
  </testsuite>
  <testsuite name="Leaky" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0" timestamp="2027-01-02T08:19:40.891">
    <testcase name="Works" file="gt.cc" line="9" status="run" result="completed" time="0" timestamp="2027-01-02T08:19:40.891" classname="Leaky" />
  </testsuite>
</testsuites>
