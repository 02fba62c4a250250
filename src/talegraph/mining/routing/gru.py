"""A gated recurrent network (Cho and others, 2014) with a softmax on its last state, and its gradients.

reset, update = sigmoid(x W + h U + b)        candidate = tanh(x W + reset * (h U) + b)
h = h + update * (candidate - h)
"""

from typing import NamedTuple

import numpy as np

from talegraph.models.scorers import log_softmax

Weights = dict[str, np.ndarray]


class _Step(NamedTuple):
    state: np.ndarray  # before the step
    gates: np.ndarray
    recalled: np.ndarray  # the state's part in the candidate, before the reset gate
    candidate: np.ndarray


def initial_weights(units: int, classes: int, chance: np.random.Generator) -> Weights:
    def uniform(*shape: int) -> np.ndarray:
        return (chance.uniform(-1, 1, shape) / np.sqrt(units)).astype(np.float32)

    bias = np.zeros(3 * units, np.float32)
    bias[units : 2 * units] = -1  # update little at first, so that early words are remembered
    return {
        "input": uniform(units, 3 * units),
        "recurrent": uniform(units, 3 * units),
        "bias": bias,
        "output": uniform(units, classes),
        "output_bias": np.zeros(classes, np.float32),
    }


def log_probabilities(weights: Weights, inputs: np.ndarray) -> np.ndarray:
    """(steps, batch, units) inputs give (batch, classes)."""
    return _classify(weights, _run(weights, inputs)[0])


def _run(weights: Weights, inputs: np.ndarray) -> tuple[np.ndarray, list[_Step]]:
    split = 2 * inputs.shape[2]
    state, steps = np.zeros_like(inputs[0]), []
    for given in inputs @ weights["input"] + weights["bias"]:
        recurrent = state @ weights["recurrent"]
        gates = 0.5 + 0.5 * np.tanh(0.5 * (given[:, :split] + recurrent[:, :split]))
        reset, update = np.hsplit(gates, 2)
        candidate = np.tanh(given[:, split:] + reset * recurrent[:, split:])
        steps.append(_Step(state, gates, recurrent[:, split:], candidate))
        state = state + update * (candidate - state)
    return state, steps


def _classify(weights: Weights, state: np.ndarray) -> np.ndarray:
    return log_softmax(state @ weights["output"] + weights["output_bias"])


def gradients(weights: Weights, inputs: np.ndarray, classes: np.ndarray) -> tuple[float, Weights, np.ndarray]:
    """The mean cross-entropy, and its gradients for the weights and for the inputs."""
    length, batch, units = inputs.shape
    last, steps = _run(weights, inputs)
    scores = _classify(weights, last)
    d_scores = np.exp(scores)
    d_scores[np.arange(batch), classes] -= 1
    d_scores /= batch
    d_state = d_scores @ weights["output"].T
    d_given = np.empty((length, batch, 3 * units), inputs.dtype)
    d_weights = np.zeros_like(weights["recurrent"])
    for step, d_step in zip(reversed(steps), d_given[::-1]):
        reset, update = np.hsplit(step.gates, 2)
        d_candidate = d_state * update * (1 - step.candidate**2)
        d_step[:, :units] = d_candidate * step.recalled
        d_step[:, units : 2 * units] = d_state * (step.candidate - step.state)
        d_step[:, : 2 * units] *= step.gates * (1 - step.gates)
        d_step[:, 2 * units :] = d_candidate
        d_recurrent = d_step.copy()
        d_recurrent[:, 2 * units :] *= reset
        d_weights += step.state.T @ d_recurrent
        d_state = d_state * (1 - update) + d_recurrent @ weights["recurrent"].T
    flat = d_given.reshape(-1, 3 * units)
    found = {
        "input": inputs.reshape(-1, units).T @ flat,
        "recurrent": d_weights,
        "bias": flat.sum(axis=0),
        "output": last.T @ d_scores,
        "output_bias": d_scores.sum(axis=0),
    }
    loss = -float(scores[np.arange(batch), classes].mean())
    return loss, found, (flat @ weights["input"].T).reshape(inputs.shape)
