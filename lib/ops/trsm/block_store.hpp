#pragma once

#include <atidlas/templates/triangular.hpp>
#include <string>
#include <string_view>

#include "ops/shared/triangular_system.hpp"
#include "ops/trsm/tile.hpp"

namespace atidlas::ops {

/// The scratch of a solve on a GPU, and the kernel that fills it.
///
/// It has the inverse of each diagonal block and then, if the triangle is packed, all its blocks.
/// A block is pieces of 16 bytes, and in an image one row. The workspace begins with the counters
/// by which work-groups take their turns.
class block_store {
 public:
  block_store(trsm::parameters const& p, kernel_form const& form);

  triangular_system const& system() const { return system_; }
  /// Where a work-group has one block.
  local_tile const& k_tile() const { return k_tile_; }

  std::string definitions() const;
  /// A kernel's parameter list. `access` is an image's.
  std::string arguments(std::string_view access) const;
  /// Its first lines, which also define `item`, `strips` and `counters`.
  std::string prologue() const;

  /// The first row of the block of rows that is taken at `step`.
  std::string first_row(std::string_view step) const;
  // These read a block of `step` into the K-tile's registers.
  std::string fetch_inverse() const { return fetch_packed("step"); }
  std::string fetch(std::string_view distance) const;

  std::string packing_kernel() const;
  /// With the launch of that kernel, and none after it.
  launch_plan plan() const;

 private:
  bool packs() const { return p_.store != triangle_store::none; }
  bool in_image() const { return p_.store == triangle_store::image; }
  std::string fetch_unpacked(std::string_view distance) const;
  std::string fetch_packed(std::string_view index) const;
  std::string pack(std::string_view index, std::string const& piece) const;

  trsm::parameters p_;
  triangular_system system_;
  local_tile k_tile_;
};

inline int items_of(trsm::parameters const& p) {
  return p.block / p.tile_rows * (p.block_cols / p.tile_cols) * p.lanes;
}

}  // namespace atidlas::ops
