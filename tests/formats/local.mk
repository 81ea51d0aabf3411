include tests/formats/tests.mk
include tests/formats/load.mk
