"""The parts of a picture. perceptron_tools.plot puts them together."""
