#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "codegen/bands.hpp"
#include "codegen/memory.hpp"
#include "ir/kernel.hpp"

// What the variants of gemm do about structured factors. For plain ones, all of it comes to
// nothing.

namespace atidlas::templates {

/// The slot of a product's left factor, 0, or of its right, 1.
inline int factor_slot(ir::kernel const& k, int side) { return k.code[k.core].inputs.at(side); }

/// Whether a factor is a triangle or a band, so that some sums are shorter than others.
bool is_lopsided(ir::kernel const& k, int side);

struct term_range {
  std::string first;
  std::string end;
};

/// Those of `all` that can add to some of an area of the result. `first` may be past `end`.
term_range nonzero_terms(ir::kernel const& k, codegen::area const& result, term_range all);

/// Runs `body` with `k_begin` and `k_end` narrowed to those terms, in whole slabs of `depth`. An
/// area that is not visited has none.
std::string within_terms(ir::kernel const& k, codegen::area const& result, int depth,
                         std::string_view body);

/// Runs what `read` makes of the most that is known of an area of a factor. So only the areas on an
/// edge of its band pay for checks.
std::string by_region(ir::kernel const& k, int slot, codegen::area const& a,
                      std::function<std::string(codegen::known)> const& read);

}  // namespace atidlas::templates
