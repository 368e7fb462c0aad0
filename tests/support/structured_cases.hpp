#pragma once

#include <optional>
#include <ostream>
#include <string_view>
#include <vector>

#include "support/devices.hpp"
#include "support/structured.hpp"

namespace test {

inline constexpr auto f32 = ad::element_type::f32;
inline constexpr auto f64 = ad::element_type::f64;
inline constexpr auto c64 = ad::element_type::c64;
inline constexpr auto c128 = ad::element_type::c128;

inline constexpr arrangement by_cols{.padding = 4};
inline constexpr arrangement by_rows{.order = ad::layout::row_major, .padding = 4};
inline constexpr arrangement shifted{.offset = 1, .padding = 3};
inline constexpr arrangement strided{.offset = 1, .step = 2, .padding = 1};
/// For a vector, this is a negative increment.
inline constexpr arrangement backwards{
    .order = ad::layout::row_major, .offset = 2, .padding = 2, .reversed = true};

/// Which kernels run a statement, and where: by default, those of the profiles in force.
struct kernels {
  std::optional<ad::detail::given_parameters> given{};
  std::function<ad::context()> where = ad::default_context;

  template <class Tree>
  void run(ad::statement<Tree> const& s) const {
    ad::detail::evaluate({{&target_of(s), nodes_of(s)}}, given ? &*given : nullptr);
  }
};

template <class Parameters>
kernels forced(Parameters const& p, std::function<ad::context()> where = ad::default_context) {
  return {{{typeid(Parameters), ad::detail::values_of(p)}}, std::move(where)};
}

/// Puts `<operation>` elements in force for the rest of the program.
void load_operations(std::string_view operations);

// Small blocks put many boundaries in a small matrix. Tests share these, and so share kernels.
inline constexpr ad::trsv::parameters small_trsv{.block = 8, .lanes = 2};
inline constexpr ad::trsv_cpu::parameters small_trsv_cpu{.vector_width = 4, .streams = 2};
inline constexpr ad::trsm_cpu::parameters small_trsm_cpu{
    .vector_width = 2, .tile_rows = 4, .tile_cols = 4};
inline constexpr ad::gemv::parameters small_gemv{
    .vector_width = 2, .group_rows = 4, .group_cols = 2, .unroll = 2};
inline constexpr ad::gemv_cpu::parameters small_gemv_cpu{
    .vector_width = 4, .block_lines = 8, .unroll = 2, .streams = 2};
inline constexpr ad::gemm::parameters small_gemm{.block_rows = 16,
                                                 .block_cols = 8,
                                                 .block_depth = 4,
                                                 .tile_rows = 2,
                                                 .tile_cols = 2,
                                                 .vector_width = 2,
                                                 .lane_rows = 2,
                                                 .fetch_depth = 2,
                                                 .panel_blocks = 2};
inline constexpr ad::gemm_cpu::parameters small_gemm_cpu{.block_rows = 16,
                                                         .block_cols = 6,
                                                         .block_depth = 8,
                                                         .tile_rows = 4,
                                                         .tile_cols = 3,
                                                         .vector_width = 4,
                                                         .panel_tiles = 2};
inline constexpr ad::gemm_fallback::parameters small_fallback{.group_rows = 4, .group_cols = 2};

constexpr ad::trsm::parameters small_trsm(ad::triangle_store store, bool by_ticket = false) {
  return {.block = 8,
          .block_cols = 4,
          .tile_rows = 2,
          .tile_cols = 2,
          .lanes = by_ticket ? 2 : 1,
          .store = store,
          .by_ticket = by_ticket};
}

inline constexpr ad::trsm_mma::parameters small_trsm_mma{.block = 8, .chunk_rows = 16};

/// Whether those are `trsm_mma`'s, and the device has no tensor cores for it.
bool lacks_units_for(kernels const& with);

/// Makes the products between the blocks of a composite quick to compile. Does nothing with --full.
void load_small_products();

/// What a structured matrix meets: a vector, or a matrix of which it is on the left or the right.
enum class meets { vector, on_left, on_right };

/// The flags of one BLAS call that choose a kernel. Those that are arguments to it are swept.
struct structured_case {
  ad::element_type type = f32;
  form a{};
  meets side = meets::on_left;
  arrangement others = by_cols;
  kernels with{};
  /// On both sides of the boundaries between small blocks.
  std::vector<int64_t> sizes{2, 3, 7, 8, 9, 15, 16, 17, 24, 33};
};

std::ostream& operator<<(std::ostream& out, structured_case const& c);

using cases = std::vector<structured_case>;

inline void append(cases& to, cases const& more) { to.insert(to.end(), more.begin(), more.end()); }

/// Sizes on both sides of the blocks of the shipped profiles.
std::vector<int64_t> large_sizes();

/// Every type, storage, transposition and layout of `parts`, on each of `sides`. Each draws one
/// of `variants`, and an arrangement for the other operands.
cases every_case(std::vector<part> const& parts, std::vector<meets> const& sides,
                 std::vector<kernels> const& variants);

/// Calls `check(c, size, count)` for each size, with both triangles and several bandwidths in `c`,
/// and with several offsets unless that is 0. `count` is for the other extent. Stops at a failure.
void sweep(structured_case const& c,
           std::function<void(structured_case const&, int64_t, int64_t)> const& check);

/// What `B = solve(T, alpha * B)` leaves, or the same with `solve_right`.
complex_matrix solved(structured_case const& c, complex_matrix const& t, complex_matrix const& b,
                      double alpha = 1);
/// What `C = 2 * A * B + beta * C` leaves, or the same with `B * A`.
complex_matrix multiplied(structured_case const& c, complex_matrix const& a,
                          complex_matrix const& b, double beta, complex_matrix const& before);

// These sweep a case, and compare exactly.
void expect_solves(structured_case const& c);
void expect_multiplies(structured_case const& c);

}  // namespace test
