#include <fmt/core.h>

#include <atidlas/templates/kernel_form.hpp>

#include "codegen/bands.hpp"
#include "codegen/evaluation.hpp"
#include "codegen/memory.hpp"
#include "codegen/prologue.hpp"
#include "codegen/values.hpp"
#include "core/element_types.hpp"
#include "ir/kernel.hpp"

namespace atidlas {

shape accessor::size() const { return kernel_->operands[slot_].view.size; }

std::string accessor::rows() const { return fmt::format("numbers.rows{}", slot_); }

std::string accessor::cols() const { return fmt::format("numbers.cols{}", slot_); }

accessor accessor::as(element_type type) const { return {*kernel_, slot_, type}; }

bool accessor::runs_across() const {
  return kernel_->operands[slot_].strides == ir::stride_class::across;
}

int accessor::alignment() const { return codegen::alignment_of(kernel_->operands[slot_]); }

std::string accessor::load(position const& at) const {
  return codegen::source(*kernel_, slot_).load(at, type_);
}

std::string accessor::prefetch(position const& at) const {
  return codegen::source(*kernel_, slot_).prefetch(at);
}

element_type kernel_form::type() const { return kernel_->type; }

std::string kernel_form::type_name(int width) const { return codegen::type_name(type(), width); }

problem_size kernel_form::size() const { return kernel_->size; }

std::vector<accessor> kernel_form::inputs() const {
  std::vector<accessor> result;
  for (const int slot : input_slots(*kernel_)) {
    result.emplace_back(*kernel_, slot,
                        kernel_->core >= 0 ? type() : kernel_->operands[slot].view.type);
  }
  return result;
}

accessor kernel_form::target() const {
  const int slot = kernel_->outputs[0].slot;
  return {*kernel_, slot, kernel_->operands[slot].view.type};
}

std::string kernel_form::arguments() const {
  std::string text = "const numbers_t numbers";
  for (std::size_t slot = 0; slot < kernel_->operands.size(); ++slot) {
    ir::operand const& o = kernel_->operands[slot];
    if (!o.has_memory()) continue;
    // In an update, work-items read what others wrote. A barrier need not order restricted
    // accesses.
    const bool is_shared = o.written && kernel_->has_core(ir::op::update);
    text += fmt::format(", global {}{}* {}x{}", o.written ? "" : "const ",
                        core::info(o.view.type).stored, is_shared ? "" : "restrict ", slot);
  }
  return checks_indices(*kernel_) ? text + ", global fault_t* fault" : text;
}

std::string kernel_form::prologue() const { return codegen::prologue(*kernel_); }

std::string kernel_form::store(position const& at, std::string_view result,
                               std::span<const std::string> loaded) const {
  codegen::evaluation block(*kernel_, at);
  if (kernel_->core >= 0) {
    block.give(kernel_->core, std::string(result));
  } else {
    block.give_loads(loaded);
  }
  block.store_outputs(/*reduced=*/false);
  if (kernel_->visits_all()) return block.text();
  return fmt::format("{{\nif {} {}\n}}", codegen::visited_band().touches(codegen::area_of(at)),
                     block.text());
}

}  // namespace atidlas
