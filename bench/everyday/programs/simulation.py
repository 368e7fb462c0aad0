"""Particles, grids and geometry."""

from programs.definition import Array, Module, integers, normal, program, uniform


@program(normal("n 3"), uniform("n"), filled="n n 3", share=8)
def gravity(xp: Module, places: Array, masses: Array) -> Array:
    apart = places[None] - places[:, None]
    pull = masses * ((apart * apart).sum(axis=-1) + 0.01) ** -1.5
    return (apart * pull[:, :, None]).sum(axis=1)


@program(uniform("n 3", high=30), filled="n n 3", share=4)
def periodic_pair_energy(xp: Module, places: Array) -> Array:
    apart = places[:, None] - places
    apart = apart - 30 * xp.round(apart / 30)
    sixth = 1 / ((apart * apart).sum(axis=-1) + 0.8) ** 3
    return (sixth * sixth - sixth).sum(axis=1)


@program(normal("n 3"), normal("n 3"), share=1 / 2)
def leapfrog(xp: Module, places: Array, speeds: Array) -> Array:
    speeds = speeds - 0.01 * places / xp.linalg.norm(places, axis=1, keepdims=True)
    return places + 0.01 * speeds, speeds


@program(normal("n 3"), uniform("n"))
def kinetic_energy(xp: Module, speeds: Array, masses: Array) -> Array:
    return 0.5 * (masses * (speeds**2).sum(axis=1)).sum()


@program(normal("n 3 3"), normal("n 3 3"))
def compose_rotations(xp: Module, a: Array, b: Array) -> Array:
    return a @ b


@program(normal("n 4 4"), normal("n 4"))
def transform_each_point(xp: Module, matrices: Array, points: Array) -> Array:
    return xp.einsum("nij,nj->ni", matrices, points)


@program(normal("n 3"), normal("3 3"), normal("3"))
def move_point_cloud(xp: Module, points: Array, rotation: Array, shift: Array) -> Array:
    return points @ rotation.T + shift


@program(normal("n 3"), normal("n 3"))
def cross_products(xp: Module, a: Array, b: Array) -> Array:
    return xp.cross(a, b)


@program(uniform("m n"), n=(500, 5000))
def heat_step(xp: Module, u: Array) -> Array:
    v = xp.copy(u)
    v[1:-1, 1:-1] += 0.2 * (
        u[2:, 1:-1] + u[:-2, 1:-1] + u[1:-1, 2:] + u[1:-1, :-2] - 4 * u[1:-1, 1:-1]
    )
    return v


@program(uniform("n n n", "float64"))
def laplacian_in_3d(xp: Module, u: Array) -> Array:
    inner = slice(1, -1)
    along_x = u[2:, inner, inner] + u[:-2, inner, inner]
    along_y = u[inner, 2:, inner] + u[inner, :-2, inner]
    along_z = u[inner, inner, 2:] + u[inner, inner, :-2]
    return along_x + along_y + along_z - 6 * u[inner, inner, inner]


@program(uniform("n n"), uniform("n n"))
def periodic_wave_step(xp: Module, u: Array, before: Array) -> Array:
    around = xp.roll(u, 1, 0) + xp.roll(u, -1, 0) + xp.roll(u, 1, 1) + xp.roll(u, -1, 1)
    return 2 * u - before + 0.1 * (around - 4 * u)


@program(integers("n n", "2", "uint8"))
def game_of_life(xp: Module, cells: Array) -> Array:
    rows = cells + xp.roll(cells, 1, 0) + xp.roll(cells, -1, 0)
    block = rows + xp.roll(rows, 1, 1) + xp.roll(rows, -1, 1)
    return ((block == 3) | ((block == 4) & (cells == 1))).astype(xp.uint8)


@program(uniform("n", low=-2), uniform("n", low=-1), share=1 / 4, has_ties=True)
def mandelbrot(xp: Module, re: Array, im: Array) -> Array:
    c = re + 1j * im
    z, turns = c, xp.zeros(re.shape, dtype=xp.int32)
    for _ in range(6):
        is_inside = abs(z) < 2
        z, turns = xp.where(is_inside, z * z + c, z), turns + is_inside
    return turns


@program(normal("n", "float64"), normal("n", "float64"), share=1 / 4)
def pendulum_midpoint_steps(xp: Module, angle: Array, speed: Array) -> Array:
    for _ in range(4):
        half_angle, half_speed = angle + 0.005 * speed, speed - 0.005 * xp.sin(angle)
        angle, speed = angle + 0.01 * half_speed, speed - 0.01 * xp.sin(half_angle)
    return angle, speed


@program(uniform("n"), uniform("n"))
def monte_carlo_pi(xp: Module, x: Array, y: Array) -> Array:
    return 4 * (x * x + y * y < 1).astype(xp.float32).mean()


@program(uniform("n", low=-1.5, high=1.5), uniform("n", low=-1.5, high=1.5))
def great_circle_distance(xp: Module, latitude: Array, longitude: Array) -> Array:
    chord = xp.sin((latitude - 0.7) / 2) ** 2 + 0.76 * xp.cos(latitude) * xp.sin(longitude / 2) ** 2
    return 12742 * xp.arcsin(xp.sqrt(chord))


@program(normal("n"), normal("n"))
def polar_coordinates(xp: Module, x: Array, y: Array) -> Array:
    return xp.hypot(x, y), xp.arctan2(y, x)


@program(uniform("n n"), uniform("n"), uniform("n"))
def conjugate_gradient_step(xp: Module, a: Array, direction: Array, residual: Array) -> Array:
    image = a @ direction
    step = (residual @ residual) / (direction @ image)
    following = residual - step * image
    return following, following + (following @ following) / (residual @ residual) * direction


@program(uniform("n k"), integers("n k", "n"), uniform("n"), k=(4, 64))
def sparse_rows_times_vector(xp: Module, values: Array, columns: Array, x: Array) -> Array:
    return (values * x[columns]).sum(axis=1)


@program(uniform("n"), uniform("n"))
def deposit_charge(xp: Module, places: Array, charges: Array) -> Array:
    grid = xp.zeros(65536, dtype=charges.dtype)
    xp.add.at(grid, (places * 65536).astype(xp.int64), charges)
    return grid


@program(normal("n 3"), uniform("n"))
def drop_dead_particles(xp: Module, places: Array, energies: Array) -> Array:
    return places[energies > 0.2]


@program(uniform("n", low=-1), normal("8"))
def polynomial(xp: Module, x: Array, coefficients: Array) -> Array:
    return xp.polyval(coefficients, x)


@program(uniform("m n"), n=(100, 10000))
def integrate_rows(xp: Module, y: Array) -> Array:
    return 0.005 * (y[:, 1:] + y[:, :-1]).sum(axis=1)
