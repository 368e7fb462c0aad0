"""Molecular simulation: a short velocity-Verlet run of a Lennard-Jones crystal."""

import random

import numpy as np

CUTOFF = 2.3


def fcc_lattice(cells, a):
    basis = np.array([[0, 0, 0], [0.5, 0.5, 0], [0.5, 0, 0.5], [0, 0.5, 0.5]])
    corners = np.indices((cells,) * 3).reshape(3, -1).T
    return a * (corners[:, None, :] + basis).reshape(-1, 3)


def interactions(pos, box):
    i, j = np.triu_indices(len(pos), k=1)
    d = pos[i] - pos[j]
    d -= box * np.round(d / box)
    r2 = np.einsum("ij,ij->i", d, d)
    near = r2 < CUTOFF**2
    inv6 = r2[near] ** -3
    energy = 4 * np.sum(inv6**2 - inv6 - (CUTOFF**-12 - CUTOFF**-6))
    fij = (24 * (2 * inv6**2 - inv6) / r2[near])[:, None] * d[near]
    force = np.zeros_like(pos)
    np.add.at(force, i[near], fij)
    np.add.at(force, j[near], -fij)
    return force, energy, d[near].T @ fij, np.sqrt(r2)


def main():
    rng = random.Random(3)
    density, dt, steps = 0.95, 0.005, 30
    a = np.cbrt(4 / density)
    box = 3 * a
    pos = fcc_lattice(3, a)
    n = pos.shape[0]
    vel = np.array([[rng.gauss(0, 1) for _ in range(3)] for _ in range(n)])
    vel -= vel.mean(axis=0)
    vel *= np.sqrt(0.8 * (3 * n - 3) / np.square(vel).sum())

    force, *_ = interactions(pos, box)
    energies = np.empty((steps, 2))
    frames, velocities = [pos.copy()], [vel.copy()]
    for step in range(steps):
        vel += 0.5 * dt * force
        pos += dt * vel
        force, potential, virial, r = interactions(pos, box)
        vel += 0.5 * dt * force
        energies[step] = 0.5 * np.sum(vel**2), potential
        frames.append(pos.copy())
        velocities.append(vel.copy())
    traj, v = np.asarray(frames), np.stack(velocities)

    hist, edges = np.histogram(r, bins=24, range=(0, box / 2))
    rdf = 2 * hist / (n * density * 4 / 3 * np.pi * np.diff(edges**3))
    stress = (vel.T @ vel + virial) / box**3
    vacf = np.tensordot(v, v[0], axes=([1, 2], [0, 1]))
    k = 2 * np.pi / a * np.array([[1, 1, 1], [2, 0, 0], [2, 2, 0], [1, 0, 0]])
    wrapped = np.mod(pos, box)

    return {
        "total_energy": energies.sum(axis=1) / n,
        "temperature": 2 * energies[-10:, 0].mean() / (3 * n - 3),
        "pressure": np.trace(stress) / 3,
        "stress": stress,
        "rdf": rdf,
        "coordination": 2 * np.count_nonzero(r < 1.4) / n,
        "msd": ((traj - traj[0]) ** 2).sum(axis=2).mean(axis=1),
        "vacf": vacf / vacf[0],
        "structure_factor": np.abs(np.exp(1j * wrapped @ k.T).sum(axis=0)) ** 2 / n,
        "angular_momentum": np.cross(pos - pos.mean(axis=0), vel).sum(axis=0),
        "max_force": np.linalg.norm(force, axis=1).max(),
    }


if __name__ == "__main__":
    for name, value in main().items():
        print(name, value)
