#include "ops/secular/secular.hpp"

#include <fmt/core.h>

#include <array>

#include "core/arithmetic.hpp"
#include "ops/shared/operands.hpp"
#include "ops/shared/teams.hpp"

// In its children's vectors, a tridiagonal node is D + z zᵀ, where D has their values, the *poles*.
// A bidiagonal one is D with z in the row that tearing took away. Its values are the roots of the
// secular equation
//
//     1 + Σ z(j)² / gap(pole(j), root) = 0,
//
// where a gap is a difference of values or, for a bidiagonal node, of their squares. A root is kept
// as its gap from the nearer pole, and z is then made to fit the roots, as Gu and Eisenstat do. So
// the vectors are orthogonal however close the roots are.
//
// Deflation needs no sorting and no chain of rotations. A pole with a negligible z is moved `far`
// away. The others are rounded to a grid, which makes close ones equal. Such a *cluster* has one
// root, which belongs to its `leader`. Its other members keep their values, and their vectors are
// the columns of a reflector. So each kernel gives a work-item one pole, and a pass over the rest.

namespace atidlas::ops {
namespace {
struct secular_parameters {
  int group_size = 1;
  int vector_width = 1;
};
}  // namespace
}  // namespace atidlas::ops

ATIDLAS_DETAIL_ADAPT(atidlas::ops::secular_parameters, group_size, vector_width);

namespace atidlas::ops {
namespace {

/// What the workspace has for each node: arrays with a *slot* for each pole, and for the padding
/// after each child's.
constexpr std::array arrays{"poles",  "z",       "values",  "keys",   "origins",
                            "shifts", "weights", "leaders", "fitted", "places"};

// The grid is the spacing of numbers at the node's norm, or at the whole matrix's if that is more.
constexpr std::string_view enter_node = R"(
  const int half_size = m / 2, share = (half_size + $multiple - 1) / $multiple * $multiple;
  const int slots = 2 * share, torn = half_size - 1;
  if (height == 0) return;
  const index_t side = $side, node = part / slots, first = node * m, middle = first + half_size;
  const int slot = part % slots, child = slot / share, row = slot % share;
  const int count = clamp(side - first, (index_t)0, m), entry = child * half_size + row;
  const bool is_entry = row < half_size, is_torn = middle < side;
  global $T* const own = workspace + (matrix * n + node) * $array_count * (long)slots;
  $arrays
  const $T coupling = is_torn ? $coupling : 0, pivot = is_torn && $is_bidiagonal ? $pivot : 0;
  $T norm = fmax(($T)1, fmax(fabs(coupling), fabs(pivot)));
  for (int end = 0; end < 4 && is_torn; ++end) {
    const int i = end % 2 * (min(half_size, count - end / 2 * half_size) - 1);
    norm = fmax(norm, fabs($end_value));
  }
  const $T grid = epsilon * $power_of_two;
)";

// A bidiagonal node's pole at zero must stay, as its row is the one that holds z. If its element
// is raised to the grid for that, the root is later lowered by as much, so only zero gives zero.
constexpr std::string_view gather = R"(
  const $T value = is_entry ? $child_value : 0, edge = is_entry && is_torn ? $edge : 0;
  const $T root = sqrt(fabs(coupling));
  $T element = edge * ($is_bidiagonal ? (child ? coupling : pivot) : child ? copysign(root, coupling) : root);
  const bool stays = $is_bidiagonal && is_torn && slot == torn;
  values[slot] = stays ? value + fabs(element) : value;
  if (!(fabs(element) * ($is_bidiagonal ? 1 : root) > grid)) element = stays ? grid : 0;
  z[slot] = element;
  poles[slot] = element == 0 ? far : rint(value / grid) * grid;
)";

// Each turn fits a pole on either side to the two partial sums and their slopes, and takes the root
// of that, or else halves the bracket. The slopes are times the shift, which keeps them in range.
constexpr std::string_view find_root = R"(
  const $T pole = poles[slot];
  $T origin = pole, shift = 0, weight = 0, value = values[slot];
  int leader = -1;
  if (pole != far) {
    $V cluster = 0, all = 0, nexts = far, firsts = slots;
    for (int j = 0; j < slots; j += $width) {
      const $V other = get(poles + j), square = get(z + j) * get(z + j);
      all += square;
      cluster += other == pole ? square : 0;
      nexts = min(nexts, other > pole ? other : ($V)(far));
      firsts = min(firsts, other == pole ? ($V)($lanes + j) : ($V)(far));
    }
    const $T next = $next;
    weight = $cluster;
    leader = $is_bidiagonal && pole == 0 ? torn : (int)$first;
    if (leader == slot) {
      $T distance = next == far ? 2 * $all : gap(next, pole), low = 0, high = shift = distance / 2;
      bool has_converged = false;
      for (int turn = 0; turn < 200 && !has_converged; ++turn) {
        $V below = 0, above = 0, below_slope = 0, above_slope = 0;
        #pragma unroll 2
        for (int j = 0; j < slots; j += $width) {
          const $V inverse = 1 / (gap(get(poles + j), origin) - shift);
          const $V term = get(z + j) * get(z + j) * inverse, slope = term * shift * inverse;
          below += inverse < 0 ? term : 0;
          above += inverse < 0 ? 0 : term;
          below_slope += inverse < 0 ? slope : 0;
          above_slope += inverse < 0 ? 0 : slope;
        }
        const $T less = $below, more = $above, f = 1 + less + more;
        $T under = $below_slope, over = $above_slope;
        if (turn == 0 && f < 0 && next != far) {
          origin = next;
          distance = -distance, shift = -shift, under = -under, over = -over;
          high = 0;
        }
        if (f < 0) low = shift;
        else high = shift;
        const $T rest = distance - shift;
        const $T near_term = shift > 0 ? under : over;
        const $T other_term = (shift > 0 ? over : under) / shift * rest;
        const $T guess = distance * root_between((f + near_term - other_term) * distance,
                                                 near_term * shift, other_term * rest);
        has_converged = !(fabs(f) > 2 * epsilon * (1 + more - less)) ||
                        min(high - low, fabs(guess - shift)) <= epsilon * fabs(shift);
        if (low < guess && guess < high) shift = guess;
        else if (!has_converged) shift = (low + high) / 2;
      }
      const $T lowering = pole == 0 && weight == grid * grid ? value / grid : 1;
      value = $is_bidiagonal ? lowering * sqrt(origin * origin + shift) : origin + shift;
      if (!has_converged) value = NAN;
    }
  }
  values[slot] = value;
  keys[slot] = !is_entry ? NAN : entry < count ? key_of(value) : INFINITY;
  origins[slot] = origin;
  shifts[slot] = shift;
  weights[slot] = weight;
  leaders[slot] = leader;
)";

// Löwner's formula pairs each root with the pole below it, so no partial product leaves the range.
constexpr std::string_view fit_and_rank = R"(
  const $T pole = poles[slot], key = keys[slot];
  $V factors = 1, earlier = 0;
  for (int j = 0; j < slots && pole != far; j += $width) {
    const $V apart = gap(get(poles + j), pole), shift = get(shifts + j);
    factors *= shift == 0 ? 1 : (gap(get(origins + j), pole) + shift) / (apart == 0 ? 1 : apart);
  }
  fitted[slot] = pole == far ? 0 : z[slot] * sqrt($product / weights[slot]);
  if (!is_entry) return;
  for (int j = 0; j < slots; j += $width) {
    const $V other = get(keys + j);
    earlier += other < key || (other == key && $lanes + j < slot) ? ($V)1 : ($V)0;
  }
  const int place = places[slot] = $earlier;
  $stored_value = values[slot];
)";

constexpr std::string_view form_vectors = R"(
  if (!is_entry) return;
  const int place = places[slot], leader = leaders[slot];
  const $T pole = poles[slot], origin = origins[slot], shift = shifts[slot];
  if (leader == slot) {
    const $T reciprocal = $is_bidiagonal ? 1 / sqrt(origin * origin + shift) : 0;
    $T right_scale = 1, left_scale = 1;
    for (int pass = 0; pass < 2; ++pass) {
      $V right_squares = 0, left_squares = 0;
      #pragma unroll 2
      for (int j = 0; j < slots; j += $width) {
        const $V other = get(poles + j);
        const $V x = get(fitted + j) * (shift / (gap(other, origin) - shift));
        const $V right = x * right_scale;
        const $V left = ($lanes + j == torn ? -shift : other * x) * reciprocal * left_scale;
        right_squares += right * right;
        left_squares += left * left;
        if (pass > 0) {
          $store
        }
      }
      right_scale = 1 / sqrt($right_squares);
      left_scale = 1 / sqrt($left_squares);
    }
  } else {
    const $T size = sqrt(weights[slot]), head = leader < 0 ? 0 : z[leader];
    const $T multiple = leader < 0 ? 0 : z[slot] / size / (size + fabs(head));
    for (int j = 0; j < slots; j += $width) {
      const $V unit = $lanes + j == slot ? ($V)1 : ($V)0;
      const $V normal = $lanes + j == leader ? head + copysign(size, head) : get(z + j);
      const $V right = unit - (get(poles + j) == pole ? multiple * normal : 0);
      const $V left = pole == 0 ? unit : right;
      $store
    }
  }
)";

constexpr std::string_view definitions = R"(
  #define far 0x1p40f
  #define gap(a, b) $gap
  #define get(from) (*(global $V*)(from))
  // The x between 0 and 1 at which c - near / x + other / (1 - x) is zero.
  $T root_between($T c, $T near, $T other) {
    const $T scale = 1 / (fabs(c) + near + other);
    c *= scale, near *= scale, other *= scale;
    const $T b = c + near + other, apart = c + other - near;
    const $T root = sqrt(apart * apart + 4 * near * other);
    return b > 0 ? 2 * near / (b + root) : (b - root) / (2 * c);
  }
)";

struct phase {
  std::string_view name;
  std::string_view body;
};

constexpr std::array phases{phase{"gather_poles", gather}, phase{"secular", find_root},
                            phase{"fit_and_rank", fit_and_rank},
                            phase{"form_vectors", form_vectors}};

vocabulary words_for(secular_parameters const& p, kernel_form const& form) {
  const element_type type = form.type();
  const bool is_bidiagonal = condensed_of(form) == condensed::bidiagonal;
  const int written = is_bidiagonal ? 2 : 1;
  const raw_array diagonals = raw_array::operand(form, written);
  const raw_array child_values = raw_array::operand(form, written + 1);
  const raw_array child_vectors = raw_array::operand(form, written + 2);
  const auto folded = [&](std::string_view pattern, std::string_view vector) {
    return codegen::lane_fold(pattern, vector, type, p.vector_width);
  };
  std::string pointers;
  for (int i = 0; char const* const each : arrays)
    pointers +=
        fmt::format("global {}* const {} = own + {} * slots;\n", form.type_name(), each, i++);
  std::string store;
  for (int i = 0; i < written; ++i) {
    store += fmt::format("get(&{}) = {};\n",
                         raw_array::operand(form, i).at("j < share ? j : j - share",
                                                        "(2 * node + (j >= share)) * m + place"),
                         i == 0 ? "right" : "left");
  }
  vocabulary words(p, form);
  for (const std::string_view each : {"cluster", "all", "below", "above", "below_slope",
                                      "above_slope", "earlier", "right_squares", "left_squares"})
    words.add({{each, codegen::lane_sum(each, type, p.vector_width)}});
  return words.add(
      {{"is_bidiagonal", is_bidiagonal ? "true" : "false"},
       {"gap", is_bidiagonal ? "(((a) - (b)) * ((a) + (b)))" : "((a) - (b))"},
       {"multiple", share_multiple},
       {"side", number_text(0)},
       {"array_count", arrays.size()},
       {"arrays", pointers},
       {"coupling", diagonals.at("middle", "1")},
       {"pivot", diagonals.at("middle - 1", "0")},
       {"end_value", child_values.at("i", "2 * node + end / 2")},
       {"power_of_two", type == element_type::f64 ? "as_double(as_long(norm) >> 52 << 52)"
                                                  : "as_float(as_int(norm) >> 23 << 23)"},
       {"child_value", child_values.at("row", "2 * node + child")},
       {"edge", child_vectors.at("row", "middle - 1 + child")},
       {"lanes", codegen::lane_numbers(type, p.vector_width)},
       {"next", folded("min({}, {})", "nexts")},
       {"first", folded("min({}, {})", "firsts")},
       {"product", folded("({} * {})", "factors")},
       {"stored_value", raw_array::target(form).at("place", "node")},
       {"store", store}});
}

struct secular_generator {
  static constexpr std::string_view name = "secular";
  using parameters = secular_parameters;

  static std::vector<tuning_axis> search_space() {
    return {{"group_size", {1, 32, 64}}, {"vector_width", {4, 8, 16}}};
  }
  static refusal why_invalid(parameters const& p) {
    return first_of({teams(p.group_size, 1).why_invalid(), check_vector_width(p.vector_width)});
  }
  static refusal why_invalid(parameters const& p, kernel_form const& /*form*/,
                             device_limits const& device) {
    return check_work_group(p.group_size, 1, device);
  }
  static bool takes_whole(parameters const& /*p*/, kernel_form const& /*form*/,
                          device_limits const& /*device*/) {
    return true;
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const vocabulary words = words_for(p, form);
    const std::string workspace = render(words, ", global $T* workspace");
    std::string text = spectrum_definitions(form) + render(words, definitions);
    for (phase const& each : phases) {
      text += teams(p.group_size, 1)
                  .kernel(form, {.name = each.name,
                                 .more_arguments = workspace,
                                 .body = render(words, enter_node) + render(words, each.body)});
    }
    return text;
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& /*device*/) {
    const std::int64_t slots =
        form.size().n * 2 * core::round_up(form.size().m / 2, share_multiple);
    launch_plan plan = teams(p.group_size, 1).plan(form, name, slots);
    const auto groups = plan.launches[0].groups;
    plan.launches = {};
    for (phase const& each : phases) plan.launches.push_back({each.name, groups});
    plan.workspace_bytes =
        kernel_of(form).batches * slots * std::ssize(arrays) * core::info(form.type()).bytes;
    return plan;
  }
};

}  // namespace

any_template secular_template() { return template_of<secular_generator>(); }

}  // namespace atidlas::ops
