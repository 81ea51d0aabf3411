"""A load generator. It times each request, and saves the run for testodelta diff.

    python load.py run.json
"""
import sys
import time

import testodelta


def send_request(number: int) -> int:
    """Stands for your client. It returns an HTTP status."""
    time.sleep(0.0002)
    return 503 if number % 50 == 0 else 200


if len(sys.argv) != 2:
    sys.exit(__doc__)
builder = testodelta.Builder("load")
for number in range(1, 201):
    start_ms = time.monotonic() * 1000
    status = send_request(number)
    builder.add_sample(time.monotonic() * 1000 - start_ms, status < 400, start_ms=start_ms,
                       endpoint="GET /cart" if number % 2 else "POST /pay")
    builder.add_measure("check", "status is 200", status == 200)
builder.finish().save(sys.argv[1])
