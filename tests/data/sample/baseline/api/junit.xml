<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="api" timestamp="2026-03-01T02:00:01Z">
    <testcase classname="shop.OrdersApiTest" name="creates_order" time="0.41"/>
    <testcase classname="shop.OrdersApiTest" name="lists_orders" time="0.28"/>
    <testcase classname="shop.OrdersApiTest" name="cancels_order" time="0.35"/>
    <testcase classname="shop.SearchApiTest" name="finds_by_name" time="0.19"/>
    <testcase classname="shop.SearchApiTest" name="rebuilds_index" time="2.4"/>
  </testsuite>
</testsuites>
