#include <atidlas/templates/triangular.hpp>

#include "codegen/evaluation.hpp"
#include "codegen/values.hpp"
#include "ops/shared/triangular_system.hpp"
#include "ops/trsv/templates.hpp"

// A step takes a few "lines": the triangle's columns or, if those are what is contiguous, its rows.
// Columns are solved for and then subtracted from what is left; rows first gather what is solved.
// The stretch that all of a step's lines have goes by vectors, and their ends one by one.

namespace atidlas::ops {
namespace {

using ir::op;
using parameters = trsv_cpu::parameters;

/// A block for x[i] -= T(i, j) * x[j].
std::string subtract_one(triangular_system const& system) {
  const element_type type = system.type();
  return render(R"({
      const $T factor = $factor, solved = $solved, negated = $negated;
      $T rest = $rest;
      $add
      $store
    })",
                {{"T", system.form().type_name()},
                 {"factor", system.triangle(codegen::known::stored).load({"i", "j"}, type)},
                 {"solved", system.load({"j", "0"})},
                 {"negated", codegen::apply_operator(op::negate, type, 1, "solved")},
                 {"rest", system.load({"i", "0"})},
                 {"add", codegen::multiply_add("rest", "factor", "negated", type)},
                 {"store", system.store({"i", "0"}, "rest")}});
}

/// The lines' vectors from `from` to `to`.
std::string shared_stretch(parameters const& p, triangular_system const& system) {
  const element_type type = system.type();
  const int width = p.vector_width;
  const codegen::source triangle = system.triangle(codegen::known::stored);
  const position of_line{"first + s", "0"};
  const position of_stretch{"along", "0", width};
  if (triangle.runs_across()) {
    return render(
        {p, system.form()}, R"(
      $V sum[$streams] = {0};
      for (index_t along = from; along < to; along += $width) {
        const $V solved = $solved;
        #pragma unroll
        for (int s = 0; s < $streams; ++s) {
          const $V factor = $factor;
          $add
        }
      }
      #pragma unroll
      for (int s = 0; s < $streams; ++s) {
        const $T before = $before, total = $total, rest = $difference;
        $store
      })",
        {{"solved", system.load(of_stretch)},
         {"factor", triangle.load({"first + s", "along", width, true}, type)},
         {"add", codegen::multiply_add("sum[s]", "factor", "solved", type)},
         {"before", system.load(of_line)},
         {"total", codegen::lane_sum("sum[s]", type, width)},
         {"difference", codegen::apply_operator(op::subtract, type, 1, "before", "total")},
         {"store", system.store(of_line, "rest")}});
  }
  return render({p, system.form()}, R"(
    $V negated[$streams];
    #pragma unroll
    for (int s = 0; s < $streams; ++s) {
      const $T one = $solved;
      const $V solved = $splat;
      negated[s] = $negated;
    }
    for (index_t along = from; along < to; along += $width) {
      $V rest = $rest;
      #pragma unroll
      for (int s = 0; s < $streams; ++s) {
        const $V factor = $factor;
        $add
      }
      $store
    })",
                {{"solved", system.load(of_line)},
                 {"splat", codegen::splat("one", type, width)},
                 {"negated", codegen::apply_operator(op::negate, type, width, "solved")},
                 {"rest", system.load(of_stretch)},
                 {"factor", triangle.load({"along", "first + s", width}, type)},
                 {"add", codegen::multiply_add("rest", "factor", "negated[s]", type)},
                 {"store", system.store(of_stretch, "rest")}});
}

/// All of the step's lines that lies outside its diagonal block.
std::string beside_diagonal(parameters const& p, triangular_system const& system) {
  const bool by_rows = system.triangle().runs_across();
  return render(p, R"(
    const bool lies_after = backwards == $by_rows;
    const index_t low = lies_after ? first + count : max(first + count - 1 - band, (index_t)0);
    const index_t high = lies_after ? min(first + band + 1, m) : first;
    const index_t from = (low + $width - 1) / $width * $width;
    const index_t to = count == $streams ? max(high / $width * $width, from) : from;
    if (from < to) {
      $shared
    }
    for (index_t $line = first; $line < first + count; ++$line) {
      const index_t begin = lies_after ? first + count : max($line - band, (index_t)0);
      const index_t end = lies_after ? min($line + band + 1, m) : first;
      for (index_t $along = begin; $along < min(from, end); ++$along) $subtract
      for (index_t $along = max(to, begin); $along < end; ++$along) $subtract
    })",
                {{"by_rows", by_rows ? "true" : "false"},
                 {"line", by_rows ? "i" : "j"},
                 {"along", by_rows ? "j" : "i"},
                 {"shared", shared_stretch(p, system)},
                 {"subtract", subtract_one(system)}});
}

struct trsv_cpu_generator : trsv_cpu {
  static constexpr std::string_view name = "trsv_cpu";

  static std::vector<tuning_axis> search_space() {
    return {{"vector_width", {1, 4, 8, 16}},
            {"streams", {1, 2, 4, 8}},
            {"chunk_rows", {0, 256, 512, 1024, 2048}}};
  }

  static refusal why_invalid(parameters const& p) {
    return first_of(
        {check_vector_width(p.vector_width), check_at_most({"streams", p.streams}, 16)});
  }

  static refusal why_invalid(parameters const& /*p*/, kernel_form const& /*form*/,
                             device_limits const& /*device*/) {
    return std::nullopt;
  }

  static std::string source(parameters const& p, kernel_form const& form) {
    const triangular_system system(form, p.streams);
    const bool by_rows = system.triangle().runs_across();
    return render(
        {p, form}, R"(
      kernel __attribute__((reqd_work_group_size(1, 1, 1)))
      void trsv_cpu($arguments) {
        $prologue
        for (index_t step = 0; step < steps; ++step) {
          const index_t first = (backwards ? steps - 1 - step : step) * $streams;
          const index_t count = min(m - first, (index_t)$streams);
          const index_t origin = backwards ? first + count - 1 : first, direction = backwards ? -1 : 1;
          $gather
          for (index_t r = 0; r < count; ++r) {
            const index_t i = origin + r * direction;
            for (index_t j = origin + max(r - band, (index_t)0) * direction; j != i; j += direction) $subtract
            const $T rest = $rest, diagonal = $diagonal, solved = $quotient;
            $store
          }
          $scatter
        }
      })",
        {{"prologue", system.prologue()},
         {"gather", by_rows ? beside_diagonal(p, system) : ""},
         {"subtract", subtract_one(system)},
         {"rest", system.load({"i", "0"})},
         {"diagonal", system.triangle().load({"i", "i"}, form.type())},
         {"quotient", codegen::apply_operator(op::divide, form.type(), 1, "rest", "diagonal")},
         {"store", system.store({"i", "0"}, "solved")},
         {"scatter", by_rows ? "" : beside_diagonal(p, system)}});
  }

  static launch_plan launches(parameters const& p, kernel_form const& form,
                              device_limits const& /*device*/) {
    return {.launches = {launch{name}}, .extra = triangular_system(form, p.streams).extra()};
  }

  static bool takes_whole(parameters const& p, kernel_form const& form,
                          device_limits const& /*device*/) {
    return triangular_system(form, p.streams).is_within(p.chunk_rows);
  }
};

}  // namespace

any_template trsv_cpu_template() { return template_of<trsv_cpu_generator>(); }

}  // namespace atidlas::ops
