"""How long costly mail takes to read, and whether that grows faster than its size."""

import sys
import time

from tests.inbound.reading.heavy_mails import HEAVY, outcome
from tests.inbound.reading.mails import ORDERS, TURN_HTML, TURN_TEXT, mail, multipart, part, quoted

MOST_SECONDS = 3.0
MOST_GROWTH = 8.0  # for four times the size: linear is 4, quadratic 16
NOISE_SECONDS = 0.02


def seconds(raw, runs=2):
    """Processor time, the best of a few runs, so that a busy machine does not count."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        outcome(raw)
        times.append(time.process_time() - start)
    return min(times)


def main() -> bool:
    text, html = f"{ORDERS}\n\n{quoted(TURN_TEXT)}", f"{ORDERS}<blockquote>{TURN_HTML}</blockquote>"
    usual = mail(multipart("alternative", part(text), part(html, "text/html")))
    print(f"an ordinary reply: {seconds(usual, runs=50) * 1000:.2f} ms")
    print(f"{'mail':32}{'quarter size':>14}{'full size':>12}{'growth':>8}")
    passed = True
    for name, (shape, size, _) in HEAVY.items():
        quarter, full = seconds(shape(size // 4)), seconds(shape(size))
        growth = full / max(quarter, 1e-6)
        met = full <= MOST_SECONDS and (growth <= MOST_GROWTH or full <= NOISE_SECONDS)
        print(f"{name:32}{quarter * 1000:11.1f} ms{full * 1000:9.1f} ms{growth:8.1f}{'' if met else '  MISS'}")
        passed &= met
    return passed


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
