"""`python3 -m perceptron_tools`"""

from perceptron_tools.cli import main

if __name__ == "__main__":
    main()
