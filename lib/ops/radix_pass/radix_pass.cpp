#include "ops/radix_pass/radix_pass.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/arithmetic.hpp"
#include "ops/descriptor.hpp"
#include "ops/radix_pass/templates.hpp"
#include "ops/shared/sort_keys.hpp"

namespace atidlas::ops {
namespace {

/// The numbers of a pass.
enum number_place : std::uint8_t { shift, flip, carries_places };

/// Where each pass leaves its work: in two arrays by turns, and at last in the result. The last
/// pass reads neither the second nor the result, so the two may share their memory.
class relay {
 public:
  relay(ir::composer& out, element_type type, shape size, std::optional<view> const& second,
        std::optional<view> const& result)
      : buffers_{out.temporary(type, size, layout::column_major),
                 second ? *second : out.temporary(type, size, layout::column_major)},
        last_(result.value_or(buffers_[1])) {}

  /// For the pass that has so many after it.
  view const& before(int passes) const { return passes == 0 ? last_ : buffers_.at(1 - passes % 2); }

 private:
  std::array<view, 2> buffers_;
  view last_;
};

/// The result itself, if a pass would see no difference from a temporary.
std::optional<view> if_alike(std::optional<view> const& result, element_type type) {
  return result && result->type == type && result->row_stride == 1 ? result : std::nullopt;
}

/// An array of the result's shape in its memory, after `taken` bytes for each element.
std::optional<view> inside(view const& result, element_type type, int taken) {
  const int bytes = core::info(type).bytes;
  const int room = core::info(result.type).bytes;
  const auto [first, last] = core::address_range(result);
  if (last - first + 1 != core::count(result.size) || taken + bytes > room) return std::nullopt;
  view part = core::dense_view(type, result.size, layout::column_major);
  part.memory = result.memory;
  part.temporary = result.temporary;
  part.offset = (first * room + taken * core::count(result.size)) / bytes;
  return part;
}

element_type payload_type(sorting const& job) {
  return job.payload ? job.payload->type : element_type::i32;
}

/// The last pass of a payload that widens is another program anyway, and so can drop the elements.
bool drops_elements(sorting const& job) {
  return !job.sorted_elements && job.sorted_payload &&
         job.sorted_payload->type != payload_type(job);
}

/// Of the elements and of the payload.
std::pair<relay, relay> relays_for(ir::composer& out, sorting const& job) {
  const element_type type = job.elements.type;
  std::optional<view> elements = if_alike(job.sorted_elements, type);
  std::optional<view> payload = if_alike(job.sorted_payload, payload_type(job));
  if (job.sorted_payload && drops_elements(job)) {
    elements = inside(*job.sorted_payload, type, 0);
    payload = inside(*job.sorted_payload, payload_type(job), elements ? key_bytes(type) : 0);
  }
  return {relay(out, type, job.elements.size, elements, job.sorted_elements),
          relay(out, payload_type(job), job.elements.size, payload, job.sorted_payload)};
}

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
  const int bits = std::clamp(job.bits, 1, key_bits(job.elements.type));
  const auto passes = static_cast<int>(core::divide_up(bits, digit_bits));
  const auto [elements, payload] = relays_for(out, job);
  sorting step{.elements = job.elements, .payload = job.payload};
  // The first pass makes up places. It is still given a payload, so that it needs no program of its
  // own.
  if (job.sorted_payload && !job.payload)
    step.payload = out.temporary(element_type::i32, {1, 1}, layout::column_major);
  for (int pass = 0; pass < passes; ++pass) {
    const int left = passes - 1 - pass;
    if (left > 0 || !drops_elements(job)) step.sorted_elements = elements.before(left);
    if (job.sorted_payload) step.sorted_payload = payload.before(left);
    update_sorted(out, "radix_pass", step,
                  {std::int64_t{pass} * digit_bits, flip_for(job.descends),
                   pass == 0 && !job.payload ? 1 : 0});
    step = {.elements = elements.before(left), .payload = step.sorted_payload};
  }
}

vocabulary pass_operands::with_names(vocabulary words) const {
  const raw_array target = raw_array::target(form_);
  words.add(
      {{"digits", fmt::format("{}\n#define digit_of(raw) ((uint)(key_of(raw, {}) >> (int){}) & {})",
                              sort_keys(elements().type()), number_text(flip), number_text(shift),
                              digit_values - 1)},
       {"values", digit_values},
       {"element", elements().at("i", "j")},
       {"put_element",
        yields_of(form_) == sort_yields::payload ? ";" : target.at("to", "j") + " = element;"}});
  if (!has_payload()) return words;
  const raw_array moved =
      yields_of(form_) == sort_yields::both ? raw_array::operand(form_, 0) : target;
  return words.add({{"P", payload().type_name()},
                    {"payload", fmt::format("({} ? ({})i : {})", number_text(carries_places),
                                            payload().type_name(), payload().at("i", "j"))},
                    {"moved_payload", moved.at("to", "j")}});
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
