<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="(empty)"
	tests="5"
	failures="2"
	disabled="1"
	skipped="1"
	hostname=""
	time="0"
	timestamp="2027-01-02T08:19:45"
	>
	<testcase name="adds" classname="adds" time="0.00436645" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="total" classname="total" time="0.00156886" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
	<testcase name="missing" classname="missing" time="0" status="notrun">
		<skipped message="Unable to find executable"/>
		<system-out>Unable to find executable: ./nothing</system-out>
	</testcase>
	<testcase name="hangs" classname="hangs" time="0.202227" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
	<testcase name="old" classname="old" time="0" status="disabled">
		<system-out>Disabled</system-out>
	</testcase>
</testsuite>
