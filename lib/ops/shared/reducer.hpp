#pragma once

#include <atidlas/templates.hpp>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "codegen/accumulator.hpp"
#include "ir/kernel.hpp"
#include "ops/shared/passes.hpp"

// What all kernels that reduce have in common. The finished accumulator of pass `s` is the variable
// `done<s>`. Where the lines are too few to fill a device, each is cut into `slices` of `depth`,
// whose accumulators go to the workspace; a second kernel merges those in a fixed order.

namespace atidlas::ops {

/// How a kernel holds its finished accumulators: of this width, and with this subscript if in
/// arrays.
struct finished {
  int width = 1;
  std::string subscript{};
  bool is_hoisted = false;  ///< The reducer's `hoist` comes first, and after each pass.

  std::string name(int pass) const { return "done" + std::to_string(pass) + subscript; }
};

/// What a template holds for some elements, so that memory is not touched or work done again.
struct held {
  std::vector<std::string> loaded{};     ///< As for `kernel_form::store`.
  std::vector<carried_value> carried{};  ///< In `carried<instruction>[u]`.
  /// If given, the place in the local arrays `staged<slot>` that takes the stores.
  std::string staged_at{};
  bool has_earlier = false;  ///< The accumulator has elements, and only from earlier places.
  int turns = 1;             ///< If there are several, each lane of the vector is held by itself.
};

/// The elements of a private array from `u` on, as one value.
std::string held_turns(std::string_view array, element_type type, int turns);

class reducer {
 public:
  /// In a kernel that spans its batch, `matrix` is the one that a block is about.
  enum class batch : std::uint8_t { repeated, spanned };

  /// A kernel of several passes is never split.
  reducer(kernel_form const& form, bool may_split, batch how = batch::repeated);

  int passes() const { return k_->is_nested ? 2 : k_->passes; }
  /// What a final result covers.
  ir::lines lines() const { return k_->is_nested ? ir::lines::whole : k_->reduces; }
  bool splits() const { return splits_; }
  /// The widest vector, up to `wanted`, that the number of rows is known to be a multiple of.
  int whole_width(int wanted) const;
  /// Of one matrix or, if the kernel spans the batch, of all.
  std::int64_t line_count() const;
  /// Whether slicing could pay for a second launch. Around the square, lines are work enough.
  bool has_long_lines() const;

  codegen::accumulator accumulator(int pass, int width) const { return {*k_, pass, width}; }
  /// Of every pass's accumulator.
  std::string definitions(int width) const;
  std::string arguments() const;
  /// It also defines `lines`, `slices` and `depth`.
  std::string prologue() const;
  /// The first statements of an inner block about the line with this number among `line_count()`.
  /// They define `line`, which is at least `lines` if there is none.
  std::string enter_line(std::string_view number) const;

  /// A block that merges the elements at `at` into the accumulator `into` and, in the last pass,
  /// stores them.
  std::string visit(int pass, position const& at, std::string_view into, finished const& done,
                    held const& values = {}) const;
  /// Declares and computes those `line_values` that are known after a pass, or with -1 before all.
  std::string hoist(int pass, finished const& done) const;
  /// The same for a kernel with a product, whose value at `at` is `product`.
  std::string visit_product(position const& at, std::string_view into, std::string product) const;
  /// For a nested kernel, a block that merges the result `done0` of row `line` into `into`.
  std::string visit_result(std::string_view into) const;
  /// A statement that disposes of the finished accumulators of the lines from `line` on, in
  /// `slice`.
  std::string conclude(std::string const& line, finished const& done) const;

  /// The second kernel, whose work-groups have `lanes` items for each of `group_lines`.
  std::string finishing_kernel(int group_lines, int lanes) const;
  /// Adds it to the launch of the first, if there is more than one slice.
  launch_plan launches(launch first, std::int64_t slices, std::int64_t depth,
                       int group_lines) const;

  /// The launches of a product's kernel, each of whose work-groups takes a block of the rows and
  /// goes through a slice of the columns, one `block` at a time.
  launch_plan product_launches(std::string_view name, shape block, int group_lines,
                               device_limits const& device) const;

 private:
  int last_pass() const { return passes() - 1; }
  std::string finish(std::string const& line, finished const& done) const;
  /// The workspace's place for a line of `slice`.
  std::string partial(std::string_view line) const;

  kernel_form form_;
  ir::kernel const* k_;
  bool splits_;
  bool spans_batch_;
};

}  // namespace atidlas::ops
