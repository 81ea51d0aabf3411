<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="4" failures="3" errors="1" time="8.743264">
	<testsuite tests="4" failures="3" time="0.004000" name="pottery/kiln" timestamp="2027-01-02T14:05:40Z">
		<properties>
			<property name="go.version" value="go1.19.8 linux/amd64"></property>
		</properties>
		<testcase classname="pottery/kiln" name="TestFire/bisque" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestFire/bisque&#xA;    kiln_test.go:6: too cold: 900&#xA;    --- FAIL: TestFire/bisque (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="pottery/kiln" name="TestFire" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestFire&#xA;--- FAIL: TestFire (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="pottery/kiln" name="TestCrack" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestCrack&#xA;    kiln_test.go:12: loading&#xA;--- FAIL: TestCrack (0.00s)&#xA;panic: runtime error: index out of range [2] with length 0 [recovered]&#xA;&#x9;panic: runtime error: index out of range [2] with length 0&#xA;&#xA;goroutine 21 [running]:&#xA;testing.tRunner.func1.2({0x518a00, 0xc0000d0048})&#xA;&#x9;testing/testing.go:1396 +0x24e&#xA;testing.tRunner.func1()&#xA;&#x9;testing/testing.go:1399 +0x39f&#xA;panic({0x518a00, 0xc0000d0048})&#xA;&#x9;runtime/panic.go:884 +0x212&#xA;pottery/kiln.TestCrack(0xc000098d00?)&#xA;&#x9;pottery/kiln/kiln_test.go:13 +0x52&#xA;testing.tRunner(0xc000098ea0, 0x52f400)&#xA;&#x9;testing/testing.go:1446 +0x10b&#xA;created by testing.(*T).Run&#xA;&#x9;testing/testing.go:1493 +0x35f&#xA;</failure>
		</testcase>
		<testcase classname="pottery/kiln" name="TestFire/gloss" time="0.000000"></testcase>
	</testsuite>
</testsuites>