<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="unit" timestamp="2026-03-01T02:00:00Z">
    <testcase classname="shop.CartTest" name="adds_item" time="0.012"/>
    <testcase classname="shop.CartTest" name="removes_item" time="0.009"/>
    <testcase classname="shop.CartTest" name="applies_coupon" time="0.031"/>
    <testcase classname="shop.CartTest" name="prints_receipt" time="0.02"/>
    <testcase classname="shop.PriceTest" name="rounds_half_up" time="0.004">
      <failure message="expected 10.13 but was 10.12"/>
    </testcase>
    <testcase classname="shop.PriceTest" name="converts_currency" time="0.018"/>
    <testcase classname="shop.PriceTest" name="adds_tax" time="0.006"/>
  </testsuite>
</testsuites>
