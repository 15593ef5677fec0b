"""`python -m decisiontree` is the command line."""

from decisiontree.cli import main

if __name__ == "__main__":
    main()
