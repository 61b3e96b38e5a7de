"""One neuron is one straight cut: train it, and decide exactly what it can express."""

from straightcut.neuron import Neuron
from straightcut.perceptron import train
from straightcut.proof import Verdict
from straightcut.separability import decide

__all__ = ["Neuron", "Verdict", "decide", "train"]
