<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="heats" time="0.000784" classname="test"/>
	<testcase name="cracks" time="0.000183" classname="test" failure="cracked">
		<skipped type="todo" message="later"/>
		<failure type="testCodeFailure" message="cracked">
[Error [ERR_TEST_FAILURE]: cracked] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: cracked
}
		</failure>
	</testcase>
	<testcase name="mended" time="0.000133" classname="test">
		<skipped type="todo" message="true"/>
	</testcase>
	<testcase name="/ci/project/b.test.js" time="0.118835" classname="test" failure="test failed">
		<failure type="testCodeFailure" message="test failed">
[Error: test failed] { code: 'ERR_TEST_FAILURE', failureType: 'testCodeFailure', cause: 'test failed', exitCode: 1, signal: null }
		</failure>
	</testcase>
	<!-- tests 4 -->
	<!-- suites 0 -->
	<!-- pass 1 -->
	<!-- fail 1 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 2 -->
	<!-- duration_ms 259.567848 -->
</testsuites>
