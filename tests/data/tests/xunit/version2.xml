<?xml version="1.0" encoding="utf-8"?>
<assemblies timestamp="03/01/2026 09:00:02">
  <assembly name="C:\ci\bin\Shop.Tests.dll" test-framework="xUnit.net 2.4.2" run-date="2026-03-01" run-time="09:00:00" total="4" passed="2" failed="1" skipped="1" time="1.500" errors="0">
    <errors />
    <collection total="4" name="Test collection for Shop.CartTest" time="0.020">
      <test name="Shop.CartTest.Adds(n: 1)" type="Shop.CartTest" method="Adds" time="0,0125" result="Pass" />
      <test name="Shop.CartTest.Adds(n: 2)" type="Shop.CartTest" method="Adds" time="0.001" result="Pass">
        <traits><trait name="kind" value="unit" /></traits>
      </test>
      <test name="Shop.CartTest.Total" type="Shop.CartTest" method="Total" time="0.003" result="Fail">
        <output><![CDATA[adding up]]></output>
        <failure exception-type="Xunit.Sdk.EqualException">
          <message><![CDATA[Expected: 42 €]]></message>
          <stack-trace><![CDATA[at Shop.CartTest.Total()]]></stack-trace>
        </failure>
      </test>
      <test name="Shop.CartTest.Coupon" type="Shop.CartTest" method="Coupon" time="0" result="Skip">
        <reason><![CDATA[off]]></reason>
      </test>
    </collection>
  </assembly>
</assemblies>
