#pragma once

#include <atidlas/templates/kernel_form.hpp>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "ir/kernel.hpp"

namespace atidlas::codegen {

/// Writes a block that computes those of a kernel's values that it is asked for, at one position.
class evaluation {
 public:
  evaluation(ir::kernel const& k, position at) : k_(&k), at_(std::move(at)) {}

  /// Says what an instruction's value is. The core and the reductions must be given.
  void give(int instruction, std::string value) { given_[instruction] = std::move(value); }
  /// The same for the arrays that are read, in the order of `input_slots`; empty for a load.
  void give_loads(std::span<const std::string> loaded);

  /// An instruction's value, converted to `type`, once the block so far has run.
  std::string value(int instruction, element_type type);
  /// The same, but `identity` where the kernel does not visit.
  std::string summand(int instruction, element_type type, std::string_view identity);
  /// What is to be stored for an output.
  std::string result(ir::output const& out);
  void append(std::string_view statements) { text_ += statements; }
  /// Computes either the reduced outputs or the others, and only then stores them.
  void store_outputs(bool reduced);

  std::string text() const { return "{\n" + text_ + checks_ + "}"; }

 private:
  std::string compute(ir::instruction const& step);
  std::string gather(ir::instruction const& step);
  std::string checked_index(ir::instruction const& step);
  std::string scale_or_skip(ir::instruction const& step);
  std::string as_written(ir::instruction const& step);
  std::string digits_of_integers(ir::instruction const& step);
  std::string exact_power(ir::instruction const& step, std::string_view rounded, element_type type);

  ir::kernel const* k_;
  position at_;
  std::map<int, std::string> given_;
  std::set<int> declared_;
  std::string text_;
  std::string checks_;  ///< Of indices.
};

/// An elementwise operator of the table, applied to values that have the types it takes.
std::string apply_operator(ir::op code, element_type type, int width, std::string_view a,
                           std::string_view b = {}, std::string_view c = {});

/// A product in which a complex factor that has no imaginary part counts as real, as in BLAS.
std::string multiply_by_parts(element_type type, int width, std::string const& a,
                              std::string const& b);

}  // namespace atidlas::codegen
