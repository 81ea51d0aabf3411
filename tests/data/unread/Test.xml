<?xml version="1.0" encoding="UTF-8"?>
<Site BuildName="Linux-unknown"
	BuildStamp="20270102-1416-Experimental"
	Name="ci"
	Generator="ctest-3.25.1"
	CompilerName=""
	CompilerVersion=""
	>
	<Testing>
		<StartDateTime>Jan 02 14:16 UTC</StartDateTime>
		<StartTestTime>1798899375</StartTestTime>
		<TestList>
			<Test>./opens</Test>
		</TestList>
		<Test Status="failed">
			<Name>opens</Name>
			<Path>.</Path>
			<FullName>./opens</FullName>
			<FullCommandLine>/usr/bin/false</FullCommandLine>
			<Results>
				<NamedMeasurement type="text/string" name="Exit Code">
					<Value>Failed</Value>
				</NamedMeasurement>
				<NamedMeasurement type="text/string" name="Exit Value">
					<Value>1</Value>
				</NamedMeasurement>
				<NamedMeasurement type="numeric/double" name="Execution Time">
					<Value>0.00495368</Value>
				</NamedMeasurement>
				<NamedMeasurement type="numeric/double" name="Processors">
					<Value>1</Value>
				</NamedMeasurement>
				<NamedMeasurement type="text/string" name="Completion Status">
					<Value>Completed</Value>
				</NamedMeasurement>
				<NamedMeasurement type="text/string" name="Command Line">
					<Value>/usr/bin/false</Value>
				</NamedMeasurement>
				<NamedMeasurement type="text/string" name="Environment">
					<Value>#CTEST_RESOURCE_GROUP_COUNT=</Value>
				</NamedMeasurement>
				<Measurement>
					<Value></Value>
				</Measurement>
			</Results>
		</Test>
		<EndDateTime>Jan 02 14:16 UTC</EndDateTime>
		<EndTestTime>1798899375</EndTestTime>
		<ElapsedMinutes>0</ElapsedMinutes>
	</Testing>
</Site>
