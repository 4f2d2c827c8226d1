"""Seeded maps of each kind, as matrices in which infinity is a wall, and queries on them."""

import math
import random

import numpy as np
from scipy import ndimage

import astarlab as al


def clutter(chance, shape):
    return np.where(chance.random(shape) < 0.2, math.inf, 1.0)


def rooms(chance, shape):
    """As in a roguelike: rectangles, each joined to the last by a corridor with one bend."""
    costs, last = np.full(shape, math.inf), None
    for _ in range(shape[0] * shape[1] // 200):
        (height, width) = size = chance.integers(4, 10, 2)
        top, left = chance.integers(1, np.array(shape) - size)
        costs[top : top + height, left : left + width] = 1
        y, x = top + height // 2, left + width // 2
        last_y, last_x = last or (y, x)
        costs[y, min(x, last_x) : max(x, last_x) + 1] = 1
        costs[min(y, last_y) : max(y, last_y) + 1, last_x] = 1
        last = y, x
    return costs


def floats(chance, shape):
    """Smooth hills, from 1 to 10."""
    hills = ndimage.gaussian_filter(chance.random(shape), max(shape) / 40)
    return 1 + 9 * (hills - hills.min()) / np.ptp(hills)


def hills(chance, shape):
    return np.floor(floats(chance, shape))


def speckled(chance, shape):
    """Any cost from 1 to 9 in each cell, among walls."""
    return chance.integers(1, 10, shape) * clutter(chance, shape)


def few_costs(chance, shape):
    return chance.choice([1, 1, 1, 2, 5], shape) * clutter(chance, shape)


def made(kind, width, height, seed):
    return kind(np.random.default_rng(seed), (height, width))


def grid_of(costs, moves):
    if moves == 6:
        return al.HexGrid.from_matrix(costs, wall=math.inf)
    return al.Grid.from_matrix(costs, wall=math.inf, moves=moves, corners="squeeze")


def queries_on(costs, count, seed):
    """Pairs of cells in the largest region that straight steps join."""
    labels, _ = ndimage.label(np.isfinite(costs))
    largest = 1 + np.bincount(labels.ravel())[1:].argmax()
    places = np.flatnonzero(labels == largest)
    chosen = random.Random(seed).choices(range(len(places)), k=2 * count)
    cells = [divmod(int(places[at]), costs.shape[1])[::-1] for at in chosen]
    return list(zip(cells[::2], cells[1::2], strict=True))
