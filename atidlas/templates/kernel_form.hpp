#pragma once

#include <atidlas/types.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace atidlas {

namespace ir {
struct kernel;
}

/// `width` neighbouring elements from (i, j), where `i` and `j` are OpenCL C. They run down a
/// column or, if `across`, along a row. The index that they run along is a multiple of `width`.
struct position {
  std::string i;
  std::string j;
  int width = 1;
  bool across = false;
  /// From each element to the next. Above 1 they are not neighbours, and may start anywhere.
  int spacing = 1;
};

/// Writes the OpenCL C that reads one array, whatever its strides and structure.
class accessor {
 public:
  accessor(ir::kernel const& kernel, int slot, element_type type)
      : kernel_(&kernel), slot_(slot), type_(type) {}

  /// The type that `load` yields.
  element_type type() const { return type_; }
  /// The same array, with its loads converted to another type.
  accessor as(element_type type) const;
  /// The array's shape, for planning launches. Source text may not depend on it.
  shape size() const;
  /// Its extents as OpenCL C, for the operands of a registered template.
  std::string rows() const;
  std::string cols() const;
  /// Whether it is a row's elements that are neighbours in memory, and not a column's.
  bool runs_across() const;
  /// How many such neighbours one aligned access reads. Under a product, it divides their number.
  int alignment() const;
  /// An expression for the elements at `at`: a scalar, or a vector of `at.width`.
  std::string load(position const& at) const;
  /// A statement that asks a CPU to start fetching the element at `at`, which need not exist.
  std::string prefetch(position const& at) const;

 private:
  ir::kernel const* kernel_;
  int slot_;
  element_type type_;
};

/// The part of a statement that one kernel is to compute, as a template sees it.
///
/// One compiled kernel serves every form that differs only in `size()` and in the values of
/// offsets, strides and scalars. So source text may depend on anything here but `size()`.
class kernel_form {
 public:
  explicit kernel_form(ir::kernel const& kernel) : kernel_(&kernel) {}

  /// The type of the result that `store` takes. For elementwise work, that of the widest array.
  element_type type() const;
  /// That type in OpenCL C, as a scalar or a vector. A complex one is a struct of `re` and `im`.
  std::string type_name(int width = 1) const;
  /// Of one matrix. Launches are repeated for the others of a batch, along dimension 2.
  problem_size size() const;

  /// The operands of the product or the template; for elementwise work, every array that is read.
  std::vector<accessor> inputs() const;
  /// The first array that is assigned to. It is written with `store`.
  accessor target() const;

  /// A kernel's parameter list. One more pointer after it receives the launch plan's workspace.
  std::string arguments() const;
  /// A kernel's first lines. They define `m`, `n`, `k`, `extra0` and `extra1`, of type `index_t`.
  std::string prologue() const;

  /// A block that finishes the statement at `at` and stores it, to be run once for each element.
  /// `result` is the template's own value there. Each entry of `loaded` that is not empty stands in
  /// for a load of that input.
  std::string store(position const& at, std::string_view result = {},
                    std::span<const std::string> loaded = {}) const;

  /// For the built-in templates.
  friend ir::kernel const& kernel_of(kernel_form const& form) { return *form.kernel_; }

 private:
  ir::kernel const* kernel_;
};

}  // namespace atidlas
