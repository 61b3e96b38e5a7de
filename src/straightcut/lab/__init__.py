"""The lab's experiments: the points, a training run, why it stuck, and the network as code."""
