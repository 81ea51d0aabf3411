<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="/ci/project/bad.mjs" time="0.222715" classname="test" failure="test failed">
		<failure type="testCodeFailure" message="test failed">
[Error: test failed] { code: 'ERR_TEST_FAILURE', failureType: 'testCodeFailure', cause: 'test failed', exitCode: 1, signal: null }
		</failure>
	</testcase>
	<testsuite name="cart" time="0.001457" disabled="0" errors="0" tests="4" failures="2" skipped="2" hostname="runner">
		<testcase name="adds" time="0.000450" classname="test"/>
		<testcase name="total" time="0.000200" classname="test" failure="got 41not ok 7 - noise">
			<failure type="testCodeFailure" message="got 41not ok 7 - noise">
Error [ERR_TEST_FAILURE]: got 41
not ok 7 - noise
    at async Promise.all (index 0) {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: got 41
  not ok 7 - noise
      at TestContext.&lt;anonymous> (/ci/project/n.mjs:2:64)
      at async Promise.all (index 0)
}
			</failure>
		</testcase>
		<testcase name="coupon" time="0.000064" classname="test">
			<skipped type="skipped" message="true"/>
		</testcase>
		<testcase name="rounds" time="0.000060" classname="test" failure="x">
			<skipped type="todo" message="true"/>
			<failure type="testCodeFailure" message="x">
[Error [ERR_TEST_FAILURE]: x] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: x
      at TestContext.&lt;anonymous> (/ci/project/n.mjs:2:159)
}
			</failure>
		</testcase>
	</testsuite>
	<testsuite name="leaky" time="0.002282" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="runner">
		<testcase name="works" time="0.000119" classname="test"/>
	</testsuite>
	<testcase name="empty" time="0.000087" classname="test"/>
	<testsuite name="parent" time="0.000332" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="runner">
		<testcase name="child" time="0.000089" classname="test"/>
	</testsuite>
	<testcase name="hangs" time="0.023837" classname="test" failure="test timed out after 20ms">
		<failure type="testTimeoutFailure" message="test timed out after 20ms">
[Error [ERR_TEST_FAILURE]: test timed out after 20ms] { code: 'ERR_TEST_FAILURE', failureType: 'testTimeoutFailure', cause: 'test timed out after 20ms' }
		</failure>
	</testcase>
	<!-- tests 9 -->
	<!-- suites 3 -->
	<!-- pass 3 -->
	<!-- fail 3 -->
	<!-- cancelled 1 -->
	<!-- skipped 1 -->
	<!-- todo 1 -->
	<!-- duration_ms 601.029713 -->
</testsuites>
