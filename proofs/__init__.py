"""Why the perceptron works. README.md gives the reading order."""
