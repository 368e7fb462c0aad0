#include "ops/qr_iteration/qr_iteration.hpp"

#include <fmt/core.h>

#include <vector>

#include "core/arithmetic.hpp"
#include "ops/shared/operands.hpp"
#include "ops/shared/teams.hpp"

// The implicitly shifted QR iteration, on the leaves of a condensed matrix. Its rotations come one
// after another. So every work-item finds them all for itself, and applies them to its own rows of
// the vectors, and none waits for another.

namespace atidlas::ops {
namespace {
struct qr_iteration_parameters {
  int leaf = 8;
  int group_size = 1;
  int vector_width = 1;
  int item_vectors = 1;
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::qr_iteration_parameters, leaf, group_size, vector_width,
                     item_vectors);

namespace atidlas::ops {
namespace {

// What is too small to square is far below the rounding of the matrix, and is dropped.
constexpr std::string_view rotations = R"(
  typedef struct { $T c, s, r; } rotation_t;
  rotation_t rotation_for(const $T x, const $T y) {
    const $T squares = x * x + y * y;
    if (squares < $least_square) return (rotation_t){1, 0, x};
    const $T r = copysign(sqrt(squares), x), inverse = 1 / r;
    return (rotation_t){x * inverse, y * inverse, r};
  }
  typedef union { $V vectors[$item_vectors]; $T rows[$item_vectors * $width]; } column_t;
  void rotate_pair(column_t* pair, const rotation_t by) {
    #pragma unroll
    for (int v = 0; v < $item_vectors; ++v) {
      const $V a = pair[0].vectors[v], b = pair[1].vectors[v];
      pair[0].vectors[v] = by.c * a + by.s * b;
      pair[1].vectors[v] = by.c * b - by.s * a;
    }
  }
  // Of [a b; b c], the eigenvalue that is nearer to c.
  $T wilkinson_shift(const $T a, const $T b, const $T c) {
    const $T g = (a - c) / (2 * b);
    return c - b / (g + copysign(sqrt(g * g + 1), g));
  }
)";

constexpr std::string_view tridiagonal_sweep = R"(
  $T x = d[top] - wilkinson_shift(d[last - 1], e[last], d[last]), y = e[top + 1];
  for (int i = top; i < last; ++i) {
    const rotation_t g = rotation_for(x, y);
    const $T t = g.s * (d[i + 1] - d[i]) + 2 * g.c * e[i + 1];
    e[i] = g.r;
    d[i] += g.s * t;
    d[i + 1] -= g.s * t;
    x = g.c * t - e[i + 1];
    y = g.s * e[i + 2];
    e[i + 2] *= g.c;
    rotate_pair(right + i, g);
  }
  e[last] = x;
)";

// Without a shift, as Demmel and Kahan arrange it, a sweep also moves a zero off the diagonal.
constexpr std::string_view bidiagonal_sweep = R"(
  $T least = fabs(d[top]), most = least;
  for (int i = top + 1; i <= last; ++i) {
    least = min(least, fabs(d[i]));
    most = max(most, max(fabs(d[i]), fabs(e[i])));
  }
  if (least <= epsilon * most) {
    rotation_t g = {1, 0, 0}, h = g;
    for (int i = top; i < last; ++i) {
      g = rotation_for(d[i] * g.c, e[i + 1]);
      e[i] = h.s * g.r;
      h = rotation_for(h.c * g.r, d[i + 1] * g.s);
      d[i] = h.r;
      rotate_pair(right + i, g);
      rotate_pair(left + i, h);
    }
    e[last] = d[last] * g.c * h.s;
    d[last] *= g.c * h.c;
  } else {
    const $T square = wilkinson_shift(d[last - 1] * d[last - 1] + e[last - 1] * e[last - 1],
                                      d[last - 1] * e[last], d[last] * d[last] + e[last] * e[last]);
    const $T shift = sqrt(max(square, $zero));
    $T x = (d[top] - shift) * (1 + shift / d[top]), y = e[top + 1];
    for (int i = top; i < last; ++i) {
      const rotation_t g = rotation_for(x, y);
      const rotation_t h = rotation_for(g.c * d[i] + g.s * e[i + 1], g.s * d[i + 1]);
      const $T beside = g.c * e[i + 1] - g.s * d[i], below = g.c * d[i + 1];
      e[i] = g.r;
      d[i] = h.r;
      d[i + 1] = h.c * below - h.s * beside;
      x = h.c * beside + h.s * below;
      y = h.s * e[i + 2];
      e[i + 2] *= h.c;
      rotate_pair(right + i, g);
      rotate_pair(left + i, h);
    }
    e[last] = x;
  }
)";

// Couplings are judged by their neighbours, which keeps the small values of a graded matrix. If
// that takes long, they are judged by the matrix. What is not finite, or never converges, gives
// NaN.
constexpr std::string_view iteration = R"(
  const index_t side = $side, node = part / $shares, first = node * m;
  const int first_row = part % $shares * ($item_vectors * $width);
  const int count = height > 0 ? clamp(side - first, (index_t)0, m) : 0;
  $T d[$leaf], e[$leaf + 1], failure = 0;
  column_t $vectors;
  e[count] = count > 0 && first + count < side ? $next_coupling : 0;
  for (int i = 0; i < height; ++i) {
    d[i] = i < count ? $diagonal : 0;
    if (i < count) e[i] = $coupling;
    if (i < count) failure += 0 * d[i] + 0 * e[i];
    #pragma unroll
    for (int v = 0; v < $item_vectors; ++v)
      $start = $lanes == ($T)(i - first_row - v * $width) ? ($V)1 : ($V)0;
  }
  if (count > 0) {
    $tear
  }
  e[count] = 0;
  for (int last = count - 1, sweeps = 0; last > 0 && failure == 0; ++sweeps) {
    int top = last;
    while (top > 0) {
      const $T beside = (fabs(d[top - 1]) + fabs(d[top])) / 2 + (sweeps < 30 ? $least_size : 1);
      if (fabs(e[top]) > epsilon * beside) {
        --top;
        continue;
      }
      e[top] = 0;
      if (top < last) break;
      last = --top;
      sweeps = 0;
    }
    if (last == 0) break;
    e[top] = 0;
    $sweep
    e[top] = 0;
    if (sweeps > 300) failure = NAN;
  }
  for (int i = 0; i < height; ++i) e[i] = i < count ? key_of($value) : INFINITY;
  for (int i = 0; i < height; ++i) {
    int place = 0;
    for (int j = 0; j < m; ++j) place += e[j] < e[i] || (e[j] == e[i] && j < i);
    if (first_row == 0) $stored_value = $value + failure;
    for (int r = 0; r < min($item_vectors * $width, (int)m - first_row); ++r) {
      $store
    }
  }
)";

struct qr_iteration_generator {
  static constexpr std::string_view name = "qr_iteration";
  using parameters = qr_iteration_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"leaf", {16, 32}},
            {"group_size", {1, 32, 64}},
            {"vector_width", {1, 4, 8, 16}},
            {"item_vectors", {1, 2, 4}}};
  }
  static refusal why_invalid(parameters const& p) {
    return first_of({check_at_most({"leaf", p.leaf}, largest_leaf),
                     teams(p.group_size, 1).why_invalid(), check_vector_width(p.vector_width),
                     check_at_most({"item_vectors", p.item_vectors}, largest_leaf)});
  }
  static refusal why_invalid(parameters const& p, kernel_form const& /*form*/,
                             device_limits const& device) {
    return check_work_group(p.group_size, 1, device);
  }
  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& /*device*/) {
    return form.size().m <= p.leaf;
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const bool is_double = form.type() == element_type::f64;
    const bool has_left = condensed_of(form) == condensed::bidiagonal;
    const raw_array diagonals = raw_array::operand(form, has_left ? 2 : 1);
    const auto stored = [&](int which) {
      return raw_array::operand(form, which).at("place", "first + first_row + r");
    };
    vocabulary words(p, form);
    words.add({{"least_square", is_double ? "0x1p-1000" : "0x1p-120f"},
               {"least_size", is_double ? "0x1p-350" : "0x1p-14f"},
               {"side", number_text(0)},
               {"shares", "(parts / max(n, (index_t)1))"},
               {"lanes", codegen::lane_numbers(form.type(), p.vector_width)},
               {"diagonal", diagonals.at("first + i", "0")},
               {"coupling", diagonals.at("first + i", "1")},
               {"next_coupling", diagonals.at("first + count", "1")},
               {"stored_value", raw_array::target(form).at("place", "node")}});
    if (has_left) {
      words.add({{"vectors", fmt::format("right[{0}], left[{0}]", p.leaf)},
                 {"start", "right[i].vectors[v] = left[i].vectors[v]"},
                 {"tear", "if (first + count < side) d[count - 1] = 0;"},
                 {"sweep", render(words, bidiagonal_sweep)},
                 {"value", "fabs(d[i])"},
                 {"store", fmt::format("{} = d[i] < 0 ? -right[i].rows[r] : right[i].rows[r];\n"
                                       "{} = left[i].rows[r];",
                                       stored(0), stored(1))}});
    } else {
      words.add({{"vectors", fmt::format("right[{}]", p.leaf)},
                 {"start", "right[i].vectors[v]"},
                 {"tear", "d[0] -= fabs(e[0]);\nd[count - 1] -= fabs(e[count]);"},
                 {"sweep", render(words, tridiagonal_sweep)},
                 {"value", "d[i]"},
                 {"store", stored(0) + " = right[i].rows[r];"}});
    }
    return spectrum_definitions(form) + render(words, rotations) +
           teams(p.group_size, 1).kernel(form, {.name = name, .body = render(words, iteration)});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& /*device*/) {
    const std::int64_t item_rows = std::int64_t{p.item_vectors} * p.vector_width;
    return teams(p.group_size, 1)
        .plan(form, name, form.size().n * core::divide_up(form.size().m, item_rows));
  }
};

}  // namespace

bool solve_leaves(ir::composer& out, condensed kind, core::view const& diagonals,
                  solved_nodes const& leaves) {
  return update_step(out, "qr_iteration", kind, leaves.values,
                     {.written = leaves.vectors, .read = {diagonals}}, {diagonals.size.rows});
}

descriptor describe_qr_iteration() {
  return describe_step({.name = "qr_iteration",
                        .templates = {template_of<qr_iteration_generator>()},
                        .works_in = is_real_float});
}

}  // namespace atidlas::ops
