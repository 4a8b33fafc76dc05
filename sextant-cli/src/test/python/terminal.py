"""Runs a program on a terminal of its own, and prints all that it put on the screen.

usage: terminal.py [AWAITED KEYS]... -- PROGRAM [ARGUMENT]...

Types each KEYS once the screen has shown the regular expression AWAITED. Exits with the program's
status, and tells on standard error how many seconds it ran on after the last keys.
"""

import os
import pty
import re
import signal
import sys
import time

split = sys.argv.index("--")
steps, program = sys.argv[1:split], sys.argv[split + 1 :]
child, terminal = pty.fork()
if child == 0:
    # A build that runs in the background hands these down as ignored.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execvp(program[0], program)

screen, seen, typed = b"", 0, time.monotonic()
while True:
    try:
        shown = os.read(terminal, 65536)
    except OSError:  # Linux ends a terminal this way.
        shown = b""
    if not shown:
        break
    screen += shown
    if steps and re.search(steps[0].encode(), screen[seen:]):
        os.write(terminal, steps[1].encode())
        steps, seen, typed = steps[2:], len(screen), time.monotonic()

status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
sys.stdout.buffer.write(screen)
print(time.monotonic() - typed, file=sys.stderr)
sys.exit(status)
