"""For bench.lua: prints the microseconds of processor time that a walk over the changes takes."""
import sys
import time

import testodelta

changes = testodelta.compare(sys.argv[1], sys.argv[2]).case_diff.changes
times = []
for _ in range(int(sys.argv[3])):
    start = time.process_time()
    for change in changes:
        row = change.key, change.kind, change.baseline_status, change.current_status
    times.append(time.process_time() - start)
print(round(min(times) * 1e6))
