<?xml version="1.0" encoding="UTF-8"?>
<robot generator="Robot 7.5b2.dev1 (Python 3.11.2 on linux)" generated="2027-01-02T14:58:22.103177" rpa="false" schemaversion="5">
<suite id="s1" name="Kiln" source="/src/kiln/kiln">
<suite id="s1-s1" name="Firing" source="/src/kiln/kiln/firing.robot">
<test id="s1-s1-t1" name="Heats Up" line="2">
<kw name="Run Keyword And Ignore Error" owner="BuiltIn">
<kw name="Fail" owner="BuiltIn">
<msg time="2027-01-02T14:58:22.133771" level="FAIL">not yet</msg>
<arg>not yet</arg>
<status status="FAIL" start="2027-01-02T14:58:22.133583" elapsed="0.000290">not yet</status>
</kw>
<arg>Fail</arg>
<arg>not yet</arg>
<status status="PASS" start="2027-01-02T14:58:22.133313" elapsed="0.000620"/>
</kw>
<tag>gas</tag>
<tag>slow</tag>
<status status="PASS" start="2027-01-02T14:58:22.132884" elapsed="0.001112"/>
</test>
<test id="s1-s1-t2" name="Holds The Peak" line="5">
<kw name="Should Be Equal" owner="BuiltIn">
<msg time="2027-01-02T14:58:22.134516" level="FAIL">1180 != 1200</msg>
<arg>1180</arg>
<arg>1200</arg>
<status status="FAIL" start="2027-01-02T14:58:22.134287" elapsed="0.000275">1180 != 1200</status>
</kw>
<status status="FAIL" start="2027-01-02T14:58:22.134108" elapsed="0.000633">1180 != 1200</status>
</test>
<test id="s1-s1-t3" name="Cools Down" line="7">
<kw name="Skip" owner="BuiltIn">
<msg time="2027-01-02T14:58:22.135222" level="SKIP">too hot</msg>
<arg>too hot</arg>
<status status="SKIP" start="2027-01-02T14:58:22.135056" elapsed="0.000202">too hot</status>
</kw>
<status status="SKIP" start="2027-01-02T14:58:22.134905" elapsed="0.000426">too hot</status>
</test>
<status status="FAIL" start="2027-01-02T14:58:22.132327" elapsed="0.003210"/>
</suite>
<suite id="s1-s2" name="Shelf" source="/src/kiln/kiln/shelf.robot">
<test id="s1-s2-t1" name="Stacks" line="4">
<kw name="No Operation" owner="BuiltIn">
<status status="PASS" start="2027-01-02T14:58:22.136311" elapsed="0.000127"/>
</kw>
<status status="PASS" start="2027-01-02T14:58:22.136172" elapsed="0.000316"/>
</test>
<kw name="Fail" owner="BuiltIn" type="TEARDOWN">
<msg time="2027-01-02T14:58:22.136803" level="FAIL">shelf is stuck</msg>
<arg>shelf is stuck</arg>
<status status="FAIL" start="2027-01-02T14:58:22.136645" elapsed="0.000194">shelf is stuck</status>
</kw>
<status status="FAIL" start="2027-01-02T14:58:22.135702" elapsed="0.001174">Suite teardown failed:
shelf is stuck</status>
</suite>
<status status="FAIL" start="2027-01-02T14:58:22.103841" elapsed="0.033244"/>
</suite>
<statistics>
<total>
<stat pass="1" fail="2" skip="1">All Tests</stat>
</total>
<tag>
<stat pass="1" fail="0" skip="0">gas</stat>
<stat pass="1" fail="0" skip="0">slow</stat>
</tag>
<suite>
<stat name="Kiln" id="s1" pass="1" fail="2" skip="1">Kiln</stat>
<stat name="Firing" id="s1-s1" pass="1" fail="1" skip="1">Kiln.Firing</stat>
<stat name="Shelf" id="s1-s2" pass="0" fail="1" skip="0">Kiln.Shelf</stat>
</suite>
</statistics>
<errors>
</errors>
</robot>
