#include <fmt/core.h>

#include <algorithm>
#include <atidlas/templates/kernel_form.hpp>

#include "codegen/assignment.hpp"
#include "codegen/memory.hpp"
#include "codegen/values.hpp"
#include "ir/kernel.hpp"

namespace atidlas {
namespace {

/// Calls `visit(slot, pointer type)` for each operand that has memory.
template <class Visitor>
void for_each_pointer(ir::kernel const& k, Visitor visit) {
  for (int slot = 0; ir::operand const& o : k.operands) {
    if (!o.is_index) {
      visit(slot, fmt::format("global {}{}*", slot == 0 ? "" : "const ",
                              codegen::type_name(o.view.type)));
    }
    ++slot;
  }
}

}  // namespace

bool accessor::runs_across() const {
  return kernel_->operands[slot_].strides == ir::stride_class::across;
}

int accessor::alignment() const { return codegen::alignment_of(kernel_->operands[slot_]); }

std::string accessor::load(position const& at) const {
  return codegen::convert(codegen::load(*kernel_, slot_, at), kernel_->operands[slot_].view.type,
                          type_, at.width);
}

std::string accessor::prefetch(position const& at) const {
  return codegen::prefetch(*kernel_, slot_, at);
}

element_type kernel_form::type() const { return kernel_->type; }

problem_size kernel_form::size() const { return kernel_->size; }

std::vector<accessor> kernel_form::inputs() const {
  std::vector<accessor> result;
  for (const int slot : input_slots(*kernel_)) {
    result.emplace_back(*kernel_, slot,
                        kernel_->has_product() ? type() : kernel_->operands[slot].view.type);
  }
  return result;
}

accessor kernel_form::target() const { return {*kernel_, 0, kernel_->operands[0].view.type}; }

std::string kernel_form::arguments() const {
  std::string text = "const numbers_t numbers";
  for_each_pointer(*kernel_, [&](int slot, std::string const& type) {
    text += fmt::format(", {} restrict x{}", type, slot);
  });
  return text;
}

std::string kernel_form::prologue() const {
  std::string text =
      "const index_t m = numbers.m, n = numbers.n, k = numbers.k;\n"
      "const index_t extra0 = numbers.extra0, extra1 = numbers.extra1;\n";
  for_each_pointer(*kernel_, [&](int slot, std::string const& /*type*/) {
    text += fmt::format("x{0} += numbers.offset{0};\n", slot);
  });
  return text;
}

std::string kernel_form::store(position const& at, std::string_view result,
                               std::span<const std::string> loaded) const {
  const std::vector<int> slots = input_slots(*kernel_);
  std::map<int, std::string> by_slot;
  for (std::size_t i = 0; i < std::min(loaded.size(), slots.size()); ++i) {
    if (!loaded[i].empty()) by_slot[slots[i]] = loaded[i];
  }
  return codegen::assignment(*kernel_, at, result, by_slot);
}

}  // namespace atidlas
