<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="6" failures="1" disabled="1" errors="0" time="0" timestamp="2027-01-02T14:49:12.281" name="AllTests">
  <testsuite name="Firing" tests="4" failures="1" disabled="1" skipped="1" errors="0" time="0" timestamp="2027-01-02T14:49:12.281">
    <testcase name="HeatsUp" file="kiln_test.cc" line="2" status="run" result="completed" time="0" timestamp="2027-01-02T14:49:12.281" classname="Firing">
      <properties>
        <property name="tags" value="slow"/>
      </properties>
    </testcase>
    <testcase name="HoldsThePeak" file="kiln_test.cc" line="3" status="run" result="completed" time="0" timestamp="2027-01-02T14:49:12.281" classname="Firing">
      <failure message="kiln_test.cc:4&#x0A;Expected equality of these values:&#x0A;  1180&#x0A;  1200" type=""><![CDATA[kiln_test.cc:4
Expected equality of these values:
  1180
  1200]]></failure>
      <failure message="kiln_test.cc:5&#x0A;Value of: false&#x0A;  Actual: false&#x0A;Expected: true" type=""><![CDATA[kiln_test.cc:5
Value of: false
  Actual: false
Expected: true]]></failure>
    </testcase>
    <testcase name="CoolsDown" file="kiln_test.cc" line="7" status="run" result="skipped" time="0" timestamp="2027-01-02T14:49:12.281" classname="Firing">
      <skipped message="kiln_test.cc:7&#x0A;"><![CDATA[kiln_test.cc:7
]]></skipped>
    </testcase>
    <testcase name="DISABLED_Vents" file="kiln_test.cc" line="8" status="notrun" result="suppressed" time="0" timestamp="1970-01-01T00:00:00.000" classname="Firing" />
  </testsuite>
  <testsuite name="Shelf" tests="1" failures="0" disabled="0" skipped="1" errors="0" time="0" timestamp="2027-01-02T14:49:12.281">
    <testcase name="Stacks" file="kiln_test.cc" line="13" status="run" result="skipped" time="0" timestamp="1970-01-01T00:00:00.000" classname="Shelf">
      <skipped message="kiln_test.cc:13&#x0A;"><![CDATA[kiln_test.cc:13
]]></skipped>
    </testcase>
  </testsuite>
  <testsuite name="Low/Cone" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0" timestamp="2027-01-02T14:49:12.281">
    <testcase name="Bends/0" value_param="6" file="kiln_test.cc" line="10" status="run" result="completed" time="0" timestamp="2027-01-02T14:49:12.281" classname="Low/Cone" />
  </testsuite>
</testsuites>
