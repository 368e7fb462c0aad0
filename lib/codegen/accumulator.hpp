#pragma once

#include <atidlas/templates/kernel_form.hpp>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "codegen/evaluation.hpp"
#include "ir/kernel.hpp"

namespace atidlas::codegen {

/// The running state of all the reductions in one pass of a kernel, as one OpenCL C struct.
///
/// Templates move accumulators about and merge them, and never learn what is being reduced. An
/// accumulator of some width is that many independent ones.
class accumulator {
 public:
  accumulator(ir::kernel const& k, int pass, int width);

  /// The last pass may only store elements.
  bool exists() const { return !reductions_.empty(); }
  bool has_rounded_sums() const;
  int width() const { return width_; }
  accumulator narrowed(int width) const { return {*k_, pass_, width}; }

  /// The struct and its functions, for this width and all below.
  std::string definitions() const;
  std::string type() const;
  /// The accumulator of no elements.
  std::string empty() const;
  std::string merge(std::string_view a, std::string_view b) const;
  /// A statement that merges `part` into `total` by compensated summation, so that the error does
  /// not grow with the number of parts. `error` starts as `empty()`.
  std::string absorb(std::string_view total, std::string_view error, std::string_view part) const;
  /// All the lanes, merged into an accumulator of width 1.
  std::string fold(std::string_view variable) const;
  /// `count` lanes from `first` on, as a narrower accumulator.
  std::string lanes(std::string_view variable, int first, int count) const;

  /// Whether it keeps places, and all of them grow down the columns.
  bool has_ascending_places() const;
  /// Appends to `block` what merges the elements at its position into `variable`. If they are known
  /// to be `later` than some that it already has, no places are compared.
  void enter(evaluation& block, std::string_view variable, bool later = false) const;
  /// Gives `block`, of `block_width`, the results that the finished `variable` holds.
  void give_results(evaluation& block, std::string_view variable, int block_width) const;

 private:
  struct field {
    element_type type;
    std::string empty;  ///< A scalar.
    bool is_sum;
  };
  struct reduction {
    int instruction;
    int first_field;
  };

  std::string own_definitions() const;
  std::string merge_fields(reduction const& r, bool later = false) const;
  std::string result(reduction const& r, std::string_view variable) const;

  ir::kernel const* k_;
  int pass_;
  int width_;
  std::vector<reduction> reductions_;
  std::vector<field> fields_;
};

/// The size of an accumulator's struct. It allocates nothing, since every launch asks.
std::int64_t accumulator_bytes(ir::kernel const& k, int pass, int width);

}  // namespace atidlas::codegen
