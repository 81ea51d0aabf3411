<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="(empty)"
	tests="11"
	failures="3"
	disabled="1"
	skipped="6"
	hostname=""
	time="0"
	timestamp="2027-01-02T14:05:40"
	>
	<testcase name="heats" classname="heats" time="0.00155642" status="run">
		<system-out>fine
</system-out>
	</testcase>
	<testcase name="cools" classname="cools" time="0.00127602" status="fail">
		<failure message=""/>
		<system-out>starting
kiln.c:12: too hot: 1300
</system-out>
	</testcase>
	<testcase name="silent" classname="silent" time="0.0014206" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
	<testcase name="slow" classname="slow" time="0.102174" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
	<testcase name="skips" classname="skips" time="0.00157426" status="notrun">
		<skipped message="SKIP_RETURN_CODE=77"/>
		<system-out></system-out>
	</testcase>
	<testcase name="skips_by_text" classname="skips_by_text" time="0.00158175" status="notrun">
		<skipped message="SKIP_REGULAR_EXPRESSION_MATCHED"/>
		<system-out>later
</system-out>
	</testcase>
	<testcase name="off" classname="off" time="0" status="disabled">
		<system-out>Disabled</system-out>
	</testcase>
	<testcase name="no_program" classname="no_program" time="0" status="notrun">
		<skipped message="Unable to find executable"/>
		<system-out>Unable to find executable: nosuchprogram</system-out>
	</testcase>
	<testcase name="no_folder" classname="no_folder" time="0" status="notrun">
		<skipped message="Failed to change working directory"/>
		<system-out>Failed to change working directory to /none : No such file or directory</system-out>
	</testcase>
	<testcase name="no_file" classname="no_file" time="0" status="notrun">
		<skipped message="Required Files Missing"/>
		<system-out>Unable to find required file: /none</system-out>
	</testcase>
	<testcase name="no_fixture" classname="no_fixture" time="0" status="notrun">
		<skipped message="Fixture dependency failed"/>
		<system-out>Failed test dependencies: silent</system-out>
	</testcase>
</testsuite>
