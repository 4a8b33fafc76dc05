"""`python -m sextant` is the `sextant` command."""

from _sextant_command import main

if __name__ == "__main__":
    main()
