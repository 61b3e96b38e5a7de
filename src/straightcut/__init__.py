"""One neuron is one straight cut: train it, and decide exactly what it can express."""

from straightcut.neuron import Neuron
from straightcut.perceptron import train

__all__ = ["Neuron", "train"]
