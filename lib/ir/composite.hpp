#pragma once

#include <atidlas/detail/definition.hpp>
#include <boost/container/static_vector.hpp>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

#include "core/window.hpp"

namespace atidlas::ir {

using detail::attributes;

/// What a composite operation is put together from.
class composer {
 public:
  /// Adds a kernel of `kernels` that works on `target` in place, unless that is too large for the
  /// template that would run it. Returns whether it did. `numbers` become the kernel's scalars, so
  /// one program serves all their values.
  virtual bool update(detail::definition const& kernels, core::view const& target,
                      std::span<const core::view> operands,
                      std::initializer_list<std::int64_t> numbers) = 0;
  /// Adds a kernel that computes `target`. Elementwise work may be merged with it.
  virtual void call(detail::definition const& kernels, core::view const& target,
                    std::span<const core::view> operands) = 0;
  virtual void multiply(core::view const& c, core::view const& a, core::view const& b) = 0;
  /// With zeros, and for an identity with ones on the diagonal.
  virtual void fill(core::view const& target, bool is_identity) = 0;
  /// `c -= a * b`, where `c` has no element in common with the others.
  virtual void subtract_product(core::view const& c, core::view const& a, core::view const& b) = 0;
  /// Row i of `target` becomes the row of `source` that row i of `order` names, which is in range.
  virtual void permute_rows(core::view const& target, core::view const& source,
                            core::view const& order) = 0;
  /// Checks indices, and counts the negative ones back from `extent`.
  virtual void resolve_indices(core::view const& target, core::view const& indices,
                               std::int64_t extent) = 0;
  /// Multiplies each row by the power of two that brings its largest element near 1. Returns those
  /// elements' exponents, as a column.
  virtual core::view normalize_rows(core::view const& rows) = 0;
  /// `target` becomes `source` times two to the power of `exponents`, which has its shape.
  virtual void ldexp(core::view const& target, core::view const& source,
                     core::view const& exponents) = 0;
  virtual void copy(core::view const& target, core::view const& source) = 0;
  /// It takes memory only from the first kernel that uses it to the last.
  virtual core::view temporary(element_type type, shape size, layout order) = 0;

 protected:
  ~composer() = default;
};

struct array_type {
  element_type type;
  core::per_axis extents;
};

inline constexpr std::size_t most_results = 4;
using result_types = boost::container::static_vector<array_type, most_results>;

/// How a composite's decomposition sees its operands and results.
enum class composition : std::uint8_t {
  /// As matrices. The first result starts as a copy of the last operand, which is not passed on. So
  /// `x = solve(A, x)` needs no other memory.
  in_place,
  /// As matrices. The results are new.
  by_matrices,
  /// As plain matrices whose columns are the lines along the attributes' axis. The results are new.
  /// Along the other axes they have the last operand's extents.
  by_lines,
};

/// An operation of any number of kernels and results.
struct composite {
  std::string_view name;
  composition works;
  /// The shape rule. It throws `shape_error` for operands that do not fit.
  result_types (*results)(element_type computed, std::span<const core::per_axis> operands,
                          attributes const& given);
  /// The first result has elements.
  void (*decompose)(composer& out, std::span<const core::view> results,
                    std::span<const core::view> operands, attributes const& given);
  /// As in BLAS, a last operand that is scaled by zero gives zeros, and nothing is read.
  bool is_linear = false;
  /// The caller sees to it that no element is written twice, though the whole result may overlap
  /// itself.
  bool scatters = false;
};

}  // namespace atidlas::ir
