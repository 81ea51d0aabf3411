<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="9" failures="3" errors="0" time="0.938583">
	<testsuite tests="9" failures="3" time="0.009000" name="example.com/shop/cart" timestamp="2027-01-02T08:19:36Z">
		<properties>
			<property name="go.version" value="go1.19.8 linux/amd64"></property>
		</properties>
		<testcase classname="example.com/shop/cart" name="TestTotal" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestTotal&#xA;    cart_test.go:4: got 41&#xA;--- FAIL: TestTotal (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/shop/cart" name="TestFlaky" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestFlaky&#xA;    cart_test.go:7: first try&#xA;--- FAIL: TestFlaky (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/shop/cart" name="TestTotal" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestTotal&#xA;    cart_test.go:4: got 41&#xA;--- FAIL: TestTotal (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/shop/cart" name="TestCoupon" time="0.000000">
			<skipped message="=== RUN   TestCoupon&#xA;    cart_test.go:5: off&#xA;--- SKIP: TestCoupon (0.00s)&#xA;"></skipped>
		</testcase>
		<testcase classname="example.com/shop/cart" name="TestAdds" time="0.000000"></testcase>
		<testcase classname="example.com/shop/cart" name="TestRows/one_item" time="0.000000"></testcase>
		<testcase classname="example.com/shop/cart" name="TestRows/one_item#01" time="0.000000"></testcase>
		<testcase classname="example.com/shop/cart" name="TestRows" time="0.000000"></testcase>
		<testcase classname="example.com/shop/cart" name="TestFlaky" time="0.000000"></testcase>
	</testsuite>
</testsuites>