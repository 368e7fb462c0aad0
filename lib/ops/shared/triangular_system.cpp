#include "ops/shared/triangular_system.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codegen/values.hpp"
#include "core/arithmetic.hpp"

namespace atidlas::ops {

triangular_system::triangular_system(kernel_form const& form, int block)
    : form_(form), k_(&kernel_of(form)), slot_(k_->code[k_->core].inputs[0]), block_(block) {}

std::string triangular_system::is_as_stored(codegen::area const& a) const {
  return codegen::is_as_stored(k_->operands[slot_], slot_, a);
}

std::string triangular_system::padded(std::string const& i, std::string const& j) const {
  return fmt::format(
      "(min({0}, {1}) >= 0 && max({0}, {1}) < m ? {2} : {3})", i, j,
      triangle().load({i, j}, type()),
      codegen::convert(fmt::format("({} == {})", i, j), element_type::boolean, type(), 1));
}

std::string triangular_system::store(position const& at, std::string_view value) const {
  return codegen::store(*k_, k_->outputs[0].slot, at, value);
}

std::string triangular_system::prologue() const {
  const auto [below, above] = codegen::stored_band(slot_);
  return form_.prologue() +
         fmt::format(
             "const bool backwards = {1} > 0;\n"
             "const index_t band = max({0}, {1}), steps = extra0, farthest = extra1;\n",
             below, above);
}

std::string triangular_system::order_of_solving() const {
  const auto [below, above] = codegen::stored_band(slot_);
  return fmt::format(
      "const int direction = {1} > 0 ? -1 : 1, origin = {1} > 0 ? m - 1 : 0;\n"
      "const int band = min(max({0}, {1}), m);\n"
      "const bool is_unit = min({0}, {1}) < 0;\n",
      below, above);
}

std::string_view triangular_system::definitions() {
  return R"(
    index_t blocks_before(const index_t step, const index_t farthest) {
      const index_t growing = min(step, farthest);
      return growing * (growing + 1) / 2 + (step - growing) * (farthest + 1);
    })";
}

std::int64_t triangular_system::band() const {
  const auto [below, above] = k_->operands[slot_].view.stored;
  return std::min(std::max(below, above), k_->size.m);
}

std::int64_t triangular_system::steps() const { return core::divide_up(k_->size.m, block_); }

std::int64_t triangular_system::farthest() const {
  return std::min(core::divide_up(band(), block_), steps() - 1);
}

std::int64_t triangular_system::packed_blocks() const {
  return steps() * (farthest() + 1) - farthest() * (farthest() + 1) / 2;
}

bool triangular_system::is_within(int rows) const {
  return rows == 0 || k_->size.m <= rows || (band() < rows && band() < k_->size.m - 1);
}

}  // namespace atidlas::ops
