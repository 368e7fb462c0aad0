#include "ops/radix_pass/radix_pass.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/arithmetic.hpp"
#include "ops/descriptor.hpp"
#include "ops/radix_pass/templates.hpp"
#include "ops/shared/sort_keys.hpp"

namespace atidlas::ops {
namespace {

/// The numbers of a pass.
enum number_place : std::uint8_t { shift, flip, carries_places };

/// Where each pass leaves its work: in two temporaries by turns, and at last in the result. The
/// result serves as one of the two if it can.
class relay {
 public:
  relay(ir::composer& out, element_type type, shape size, std::optional<view> const& result)
      : buffers_{out.temporary(type, size, layout::column_major),
                 result && result->type == type && result->row_stride == 1
                     ? *result
                     : out.temporary(type, size, layout::column_major)},
        last_(result.value_or(buffers_[1])) {}

  /// For the pass that has so many after it.
  view const& before(int passes) const { return passes == 0 ? last_ : buffers_.at(1 - passes % 2); }

 private:
  std::array<view, 2> buffers_;
  view last_;
};

constexpr ir::composite radix_argsort{
    .name = "radix_argsort",
    .works = ir::composition::by_lines,
    .results =
        [](element_type /*any*/, std::span<const core::per_axis> operands,
           ir::attributes const& /*given*/) {
          return ir::result_types{{element_type::i32, operands[0]}};
        },
    .decompose =
        [](ir::composer& out, std::span<const view> results, std::span<const view> operands,
           ir::attributes const& /*given*/) {
          sort_by_digits(out, {.elements = operands[0], .sorted_payload = results[0]});
        }};

void write_order(example& e) {
  const shape size{e.form().size.m, e.form().size.n};
  const view places = e.array(element_type::i32, size, {contents::unset});
  const view elements = e.input(size, e.form().transposed_a);
  e.assign(places, apply(radix_argsort, {e.leaf(elements)}, {.axis = core::row_axis}));
  e.expect([=](snapshot const& before, snapshot const& after) -> comparison {
    return {after(places), sorted_places(before(elements), size.rows, /*descends=*/false)};
  });
}

std::vector<timed_set> timed(tuning_target const& t) {
  return {{.forms = {{{t.room / 4, 1}}, {{t.room / 256, 64}}}}};
}

}  // namespace

void sort_by_digits(ir::composer& out, sorting const& job) {
  static auto const& alone = detail::define({.name = "radix_pass", .overwrites = true});
  static auto const& laden = detail::define(
      {.name = "radix_pass", .overwrites = true, .written_operands = 1, .variant = 1});
  const element_type type = job.elements.type;
  const shape size = job.elements.size;
  const auto passes =
      static_cast<int>(core::divide_up(std::clamp(job.bits, 1, key_bits(type)), digit_bits));
  const relay elements(out, type, size, job.sorted_elements);
  const relay payload(out, job.payload ? job.payload->type : element_type::i32, size,
                      job.sorted_payload);
  for (int pass = 0; pass < passes; ++pass) {
    const int left = passes - 1 - pass;
    const std::int64_t first_bit = std::int64_t{pass} * digit_bits;
    const view from = pass == 0 ? job.elements : elements.before(left + 1);
    if (!job.sorted_payload) {
      out.update(alone, elements.before(left), {&from, 1}, {first_bit, flip_for(job.descends)});
      continue;
    }
    // The first pass makes up places. It is still given a payload, so that it needs no program of
    // its own.
    const view carried = pass == 0 && job.payload ? *job.payload : payload.before(left + 1);
    out.update(laden, elements.before(left), std::array{payload.before(left), from, carried},
               {first_bit, flip_for(job.descends), pass == 0 && !job.payload ? 1 : 0});
  }
}

vocabulary pass_operands::with_names(vocabulary words) const {
  words.add(
      {{"digits", fmt::format("{}\n#define digit_of(raw) ((uint)(key_of(raw, {}) >> (int){}) & {})",
                              sort_keys(elements().type()), number_text(flip), number_text(shift),
                              digit_values - 1)},
       {"values", digit_values},
       {"element", elements().at("i", "j")},
       {"moved_element", raw_array::target(form_).at("to", "j")}});
  if (!has_payload()) return words;
  return words.add({{"P", payload().type_name()},
                    {"payload", fmt::format("({} ? ({})i : {})", number_text(carries_places),
                                            payload().type_name(), payload().at("i", "j"))},
                    {"moved_payload", raw_array::operand(form_, 0).at("to", "j")}});
}

descriptor describe_radix_pass() {
  return {.name = "radix_pass",
          .templates = {cpu_pass_template(), tiled_pass_template()},
          .write_example = write_order,
          .works_in = [](element_type type) { return !detail::is_complex(type); },
          .timed = timed,
          .verified = awkward_forms(1, {{.size = {400009, 1}}}),
          .selftests = {{.form = {.size = {40001, 2}}, .types = {element_type::f32}}}};
}

}  // namespace atidlas::ops
