"""`python -m testodelta` becomes testodelta(1)."""
from _testodelta_command import main

if __name__ == "__main__":
    main()
