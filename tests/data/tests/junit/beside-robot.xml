<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="Kiln" tests="4" errors="0" failures="2" skipped="1" time="0.033" timestamp="2027-01-02T14:58:22.103841">
<testsuite name="Firing" tests="3" errors="0" failures="1" skipped="1" time="0.003" timestamp="2027-01-02T14:58:22.132327">
<testcase classname="Kiln.Firing" name="Heats Up" time="0.001">
</testcase>
<testcase classname="Kiln.Firing" name="Holds The Peak" time="0.001">
<failure message="1180 != 1200" type="AssertionError"/>
</testcase>
<testcase classname="Kiln.Firing" name="Cools Down" time="0.000">
<skipped message="too hot" type="SkipExecution"/>
</testcase>
</testsuite>
<testsuite name="Shelf" tests="1" errors="0" failures="1" skipped="0" time="0.001" timestamp="2027-01-02T14:58:22.135702">
<testcase classname="Kiln.Shelf" name="Stacks" time="0.000">
<failure message="Parent suite teardown failed:&#10;shelf is stuck" type="AssertionError"/>
</testcase>
</testsuite>
</testsuite>
