<?xml version="1.0" encoding="UTF-8"?>
<robot generator="Robot 7.5b2.dev1 (Python 3.11.2 on linux)" generated="20270102 14:58:26.165" rpa="false" schemaversion="4">
<suite id="s1" name="Kiln" source="/src/kiln/kiln">
<suite id="s1-s1" name="Firing" source="/src/kiln/kiln/firing.robot">
<test id="s1-s1-t1" name="Heats Up" line="2">
<kw name="Run Keyword And Ignore Error" library="BuiltIn">
<kw name="Fail" library="BuiltIn">
<msg timestamp="20270102 14:58:26.184" level="FAIL">not yet</msg>
<arg>not yet</arg>
<status status="FAIL" starttime="20270102 14:58:26.184" endtime="20270102 14:58:26.184"/>
</kw>
<arg>Fail</arg>
<arg>not yet</arg>
<status status="PASS" starttime="20270102 14:58:26.184" endtime="20270102 14:58:26.184"/>
</kw>
<tag>gas</tag>
<tag>slow</tag>
<status status="PASS" starttime="20270102 14:58:26.183" endtime="20270102 14:58:26.185"/>
</test>
<test id="s1-s1-t2" name="Holds The Peak" line="5">
<kw name="Should Be Equal" library="BuiltIn">
<msg timestamp="20270102 14:58:26.185" level="FAIL">1180 != 1200</msg>
<arg>1180</arg>
<arg>1200</arg>
<status status="FAIL" starttime="20270102 14:58:26.185" endtime="20270102 14:58:26.185"/>
</kw>
<status status="FAIL" starttime="20270102 14:58:26.185" endtime="20270102 14:58:26.185">1180 != 1200</status>
</test>
<test id="s1-s1-t3" name="Cools Down" line="7">
<kw name="Skip" library="BuiltIn">
<msg timestamp="20270102 14:58:26.186" level="SKIP">too hot</msg>
<arg>too hot</arg>
<status status="SKIP" starttime="20270102 14:58:26.186" endtime="20270102 14:58:26.186"/>
</kw>
<status status="SKIP" starttime="20270102 14:58:26.185" endtime="20270102 14:58:26.186">too hot</status>
</test>
<status status="FAIL" starttime="20270102 14:58:26.182" endtime="20270102 14:58:26.186"/>
</suite>
<suite id="s1-s2" name="Shelf" source="/src/kiln/kiln/shelf.robot">
<test id="s1-s2-t1" name="Stacks" line="4">
<kw name="No Operation" library="BuiltIn">
<status status="PASS" starttime="20270102 14:58:26.187" endtime="20270102 14:58:26.187"/>
</kw>
<status status="PASS" starttime="20270102 14:58:26.187" endtime="20270102 14:58:26.187"/>
</test>
<kw name="Fail" library="BuiltIn" type="TEARDOWN">
<msg timestamp="20270102 14:58:26.188" level="FAIL">shelf is stuck</msg>
<arg>shelf is stuck</arg>
<status status="FAIL" starttime="20270102 14:58:26.188" endtime="20270102 14:58:26.188">shelf is stuck</status>
</kw>
<status status="FAIL" starttime="20270102 14:58:26.186" endtime="20270102 14:58:26.188">Suite teardown failed:
shelf is stuck</status>
</suite>
<status status="FAIL" starttime="20270102 14:58:26.165" endtime="20270102 14:58:26.188"/>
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
