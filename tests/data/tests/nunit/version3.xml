<?xml version="1.0" encoding="utf-8" standalone="no"?>
<test-run id="0" testcasecount="5" result="Failed" total="5" passed="2" failed="2" skipped="1" start-time="2026-03-01 09:00:00Z" end-time="2026-03-01 09:00:02Z" duration="2.0">
  <command-line><![CDATA[nunit3-console Shop.Tests.dll]]></command-line>
  <filter><test>Shop</test></filter>
  <test-suite type="Assembly" id="0-1007" name="Shop.Tests.dll" fullname="C:\ci\bin\Shop.Tests.dll" result="Failed" site="Child">
    <failure><message><![CDATA[One or more child tests had errors]]></message></failure>
    <test-suite type="TestFixture" id="0-1000" name="CartTest" fullname="Shop.CartTest" result="Failed" site="Child">
      <test-case id="0-1001" name="Total" fullname="Shop.CartTest.Total" classname="Shop.CartTest" result="Failed" duration="0.003">
        <failure>
          <message><![CDATA[  Expected: 42 €]]></message>
          <stack-trace><![CDATA[at Shop.CartTest.Total()]]></stack-trace>
        </failure>
        <assertions><assertion result="Failed"><message>again</message></assertion></assertions>
      </test-case>
      <test-case id="0-1002" name="Loads" fullname="Shop.CartTest.Loads" classname="Shop.CartTest" result="Failed" label="Error" duration="0.001">
        <failure><message><![CDATA[System.IO.IOException]]></message></failure>
      </test-case>
      <test-case id="0-1003" name="Coupon" fullname="Shop.CartTest.Coupon" classname="Shop.CartTest" result="Skipped" label="Ignored">
        <reason><message><![CDATA[off]]></message></reason>
      </test-case>
      <test-suite type="ParameterizedMethod" id="0-1006" name="Adds" fullname="Shop.CartTest.Adds" result="Passed">
        <test-case id="0-1004" name="Adds(1.5)" fullname="Shop.CartTest.Adds(1.5)" classname="Shop.CartTest" result="Passed" start-time="2026-03-01T09:00:01.0000000Z" duration="0.0125" />
        <test-case id="0-1005" name="Adds(2)" fullname="Shop.CartTest.Adds(2)" classname="Shop.CartTest" result="Passed" duration="0.001" />
      </test-suite>
    </test-suite>
  </test-suite>
</test-run>
